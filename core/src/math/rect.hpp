#pragma once

#include <throng/vec2.hpp>

namespace throng {

struct Rect {
    Vec2 low;
    Vec2 high;

    constexpr Vec2 size() const { return high - low; }
    constexpr Vec2 centre() const { return (low + high) / 2; }
    constexpr bool contains(Vec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
};

}  // namespace throng
