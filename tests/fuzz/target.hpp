#pragma once

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace throng::fuzz {

/// Each target defines this. It may throw InputError, and nothing else.
void read(std::string_view bytes);

inline void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::cerr << "Broken: " << promise << '\n';
    std::abort();
}

}  // namespace throng::fuzz
