#pragma once

#include "geometry/figure.hpp"

#include <optional>
#include <string>

namespace throng {

/// What is wrong with a figure and where, as in "the outline crosses itself at (2, 3)".
std::optional<std::string> flaw_of(const Figure& figure);

/// The union of `polygons`, less `cuts`. Nothing in the rare case that Boost gets it wrong.
std::optional<std::vector<Figure>> joined_and_cut(std::span<const Figure> polygons,
                                                  std::span<const Figure> cuts);

}  // namespace throng
