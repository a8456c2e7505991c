#pragma once

#include <throng/vec2.hpp>

#include <algorithm>

namespace throng {

struct Rect {
    Vec2 low;
    Vec2 high;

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
