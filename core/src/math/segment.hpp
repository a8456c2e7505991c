#pragma once

#include "math/rect.hpp"

#include <vector>

namespace throng {

using Polyline = std::vector<Vec2>;

/// A straight piece of line.
struct Segment {
    Vec2 from;
    Vec2 to;

    Vec2 along() const { return to - from; }
    double length() const { return throng::length(along()); }
    Rect bounds() const { return Rect{from, from}.including(to); }

    Vec2 nearest_to(Vec2 point) const {
        const double reach = dot(point - from, along());
        const double whole = dot(along(), along());
        if (reach <= 0) return from;
        return reach >= whole ? to : from + along() * (reach / whole);
    }
    double distance_to(Vec2 point) const { return throng::length(point - nearest_to(point)); }

    friend bool operator==(const Segment&, const Segment&) = default;
};

}  // namespace throng
