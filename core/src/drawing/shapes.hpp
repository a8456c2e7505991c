#pragma once

#include "base/function_ref.hpp"
#include "drawing/frame.hpp"

namespace throng {

Lines outline(Rect rect, float width);
Lines dashed_outline(Rect rect, float width);

Lines circle(Vec2 centre, double radius, float width);
Lines polyline(std::span<const Vec2> points, bool closed, float width);
Lines dashed_line(Vec2 from, Vec2 to, double pitch);
/// Short streaks across a rectangle, each along the flow there and brighter at its head.
Lines streaks(Rect across, FunctionRef<Vec2(Vec2)> flow_at);

/// Adds `more` to `lines`, in one tone and opacity.
void append(Lines& lines, const Lines& more, float tone, float opacity = 1);

/// Leaves out every other segment.
Lines dashed(Lines lines);

/// The layer that something is drawn in, and its colour there.
struct Stroke {
    std::string name;
    Ink ink = Ink::Toned;
    float tone = 0;
};

/// A shaft and a head, which shrinks if the arrow is too short for it.
void add_arrow(std::vector<Layer>& layers, Stroke pen, Vec2 from, Vec2 to, double head_size);

}  // namespace throng
