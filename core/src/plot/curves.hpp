#pragma once

#include "base/range.hpp"

#include <throng/vec2.hpp>

#include <optional>
#include <span>
#include <vector>

// The arithmetic of a chart. Curves are points in ascending order of x.

namespace throng {

/// An axis from 0 that holds `now`. It grows in jumps, so that it stands still in between.
Range time_axis(double now);

/// Round limits that hold the range.
Range rounded_out(Range range, double most_steps = 5);

/// The points within `across`, and one more at each end so that the line reaches the edges.
std::span<const Vec2> part_within(std::span<const Vec2> curve, Range across);

/// At most the least and the greatest point in each of `columns`, which draws the same picture.
std::vector<Vec2> reduced(std::span<const Vec2> curve, Range across, int columns);

/// The curve must not be empty.
Vec2 nearest_point(std::span<const Vec2> curve, double x);

/// Between its points; nothing beyond its ends.
std::optional<double> value_at(std::span<const Vec2> curve, double x);

}  // namespace throng
