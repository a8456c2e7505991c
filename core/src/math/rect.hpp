#pragma once

#include <throng/vec2.hpp>

#include <algorithm>
#include <array>
#include <cmath>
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
    static constexpr Rect at(Vec2 point) { return {point, point}; }
    constexpr Rect grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }

    constexpr Vec2 size() const { return high - low; }
    constexpr Vec2 centre() const { return (low + high) / 2; }
    /// Anticlockwise from `low`.
    constexpr std::array<Vec2, 4> corners() const {
        return {{low, {high.x, low.y}, high, {low.x, high.y}}};
    }
    constexpr Rect including(Vec2 point) const {
        return {{std::min(low.x, point.x), std::min(low.y, point.y)},
                {std::max(high.x, point.x), std::max(high.y, point.y)}};
    }
    constexpr Rect including(Rect other) const {
        return including(other.low).including(other.high);
    }
    double distance_squared_to(Vec2 point) const {
        const auto beyond = [](double place, double from, double to) {
            const double gap = std::max(from - place, place - to);
            return (gap + std::abs(gap)) / 2;
        };
        const Vec2 gap{beyond(point.x, low.x, high.x), beyond(point.y, low.y, high.y)};
        return dot(gap, gap);
    }
    constexpr bool meets(Rect other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    constexpr bool contains(Vec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }

    friend bool operator==(const Rect&, const Rect&) = default;
};

/// A round place near a point, to subtract before map coordinates become floats. It is zero for
/// anything within a few thousand of zero.
inline Vec2 origin_near(Vec2 point) {
    constexpr double pitch = 1024;
    if (std::abs(point.x) < 4 * pitch && std::abs(point.y) < 4 * pitch) return {};
    return Vec2{std::round(point.x / pitch), std::round(point.y / pitch)} * pitch;
}

}  // namespace throng
