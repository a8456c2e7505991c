#pragma once

#include "geometry/geometry.hpp"

#include <optional>

namespace throng {

/// The union of `polygons`, less `cuts`, as polygons that are valid by the rules of simple
/// features: no ring touches itself, and each has one connected inside. Spikes are left out.
/// Nothing if edges all but coincide, and cannot be told apart.
std::optional<std::vector<Geometry>> joined_and_cut(std::span<const Geometry> polygons,
                                                    std::span<const Geometry> cuts);

}  // namespace throng
