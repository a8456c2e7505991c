#pragma once

#include <stdexcept>

namespace throng {

/// Something the user gave is wrong. The message says what, and what would be right.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

}  // namespace throng
