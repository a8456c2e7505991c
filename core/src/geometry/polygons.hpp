#pragma once

#include "geometry/geometry.hpp"

#include <optional>
#include <string>

namespace throng {

/// What is wrong with a geometry and where, as in "the outline crosses itself at (2, 3)".
std::optional<std::string> flaw_of(const Geometry& geometry);

}  // namespace throng
