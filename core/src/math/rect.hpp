#pragma once

#include <throng/vec2.hpp>

#include <algorithm>
#include <span>

namespace throng {

struct Rect {
    Vec2 low;
    Vec2 high;

    /// The smallest that holds every point; the origin if there are none.
    static constexpr Rect round(std::span<const Vec2> points) {
        Rect all = points.empty() ? Rect{} : Rect{points.front(), points.front()};
        for (const Vec2 point : points) all = all.including(point);
        return all;
    }
    constexpr Rect grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }

    constexpr Vec2 size() const { return high - low; }
    constexpr Vec2 centre() const { return (low + high) / 2; }
    constexpr Rect including(Vec2 point) const {
        return {{std::min(low.x, point.x), std::min(low.y, point.y)},
                {std::max(high.x, point.x), std::max(high.y, point.y)}};
    }
    constexpr bool contains(Vec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
};

}  // namespace throng
