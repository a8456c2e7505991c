#pragma once

#include <throng/vec2.hpp>

#include <cmath>
#include <optional>

namespace throng {

/// The plane, or a torus that runs from the origin to `period`.
struct Topology {
    std::optional<Vec2> period;

    /// On a torus, the image of a point that lies within the period.
    Vec2 at_home(Vec2 point) const {
        const auto wrapped = [](double place, double size) {
            const double rest = std::fmod(place, size);
            return rest < 0 ? std::fmod(rest + size, size) : rest;
        };
        return period ? Vec2{wrapped(point.x, period->x), wrapped(point.y, period->y)} : point;
    }

    /// The shortest way from one point to another.
    Vec2 offset(Vec2 from, Vec2 to) const {
        const Vec2 direct = to - from;
        if (!period) return direct;
        return {direct.x - period->x * std::nearbyint(direct.x / period->x),
                direct.y - period->y * std::nearbyint(direct.y / period->y)};
    }
};

}  // namespace throng
