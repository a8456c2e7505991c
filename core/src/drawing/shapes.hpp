#pragma once

#include "drawing/frame.hpp"

namespace throng {

Lines outline(Rect rect, float width);
Lines dashed_outline(Rect rect, float width);

Lines circle(Vec2 centre, double radius, float width);
/// Leaves out every other segment.
Lines dashed(Lines lines);

/// A shaft and a head, which shrinks if the arrow is too short for it.
void add_arrow(std::vector<Layer>& layers, std::string_view name, Ink ink, Vec2 from, Vec2 to,
               double head_size);

}  // namespace throng
