#pragma once

#include "geometry/figure.hpp"

#include <optional>
#include <string>

// The work on whole polygons that Boost.Geometry does.
namespace throng {

/// What is wrong with a figure and where, as in "the outline crosses itself at (2, 3)".
std::optional<std::string> flaw_of(const Figure& figure);

/// Polygons that cover the same ground, and neither overlap nor share an edge.
std::vector<Figure> united(std::span<const Figure> polygons);

/// What is left of `polygons` once `cuts` have been taken out.
std::vector<Figure> without(std::span<const Figure> polygons, std::span<const Figure> cuts);

}  // namespace throng
