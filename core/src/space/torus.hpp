#pragma once

#include <throng/vec2.hpp>

#include <cmath>
#include <optional>

namespace throng {

/// The plane, or a torus that runs from the origin to `period`.
struct Topology {
    std::optional<Vec2> period;

    /// The shortest way from one point to another.
    Vec2 offset(Vec2 from, Vec2 to) const {
        const Vec2 direct = to - from;
        if (!period) return direct;
        return {direct.x - period->x * std::nearbyint(direct.x / period->x),
                direct.y - period->y * std::nearbyint(direct.y / period->y)};
    }
};

}  // namespace throng
