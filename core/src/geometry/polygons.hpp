#pragma once

#include "geometry/figure.hpp"

#include <optional>
#include <string>

namespace throng {

/// What is wrong with a figure and where, as in "the outline crosses itself at (2, 3)".
std::optional<std::string> flaw_of(const Figure& figure);

}  // namespace throng
