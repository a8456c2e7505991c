#pragma once

#include "experiment/experiment.hpp"

#include <iostream>

namespace throng::app {

inline constexpr const char* program_name = THRONG_PROGRAM;

inline void warn(const Warnings& warnings) {
    for (const std::string& warning : warnings)
        std::cerr << program_name << ": warning: " << warning << '\n';
}

}  // namespace throng::app
