#include "geometry/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace throng {

Geometry Geometry::rectangle(Rect rect) {
    const auto corners = rect.corners();
    return {{Polyline(corners.begin(), corners.end())}};
}

std::size_t Geometry::vertex_count() const {
    std::size_t count = 0;
    for (const Polyline& ring : rings) count += ring.size();
    return count;
}

double Geometry::area() const {
    if (!closed) return 0;
    double all = std::abs(signed_area(rings.front()));
    for (const Polyline& hole : std::span(rings).subspan(1)) all -= std::abs(signed_area(hole));
    return all;
}

double Geometry::perimeter() const {
    double all = 0;
    for_each_edge([&](Segment edge) { all += edge.length(); });
    return all;
}

bool Geometry::contains(Vec2 point) const {
    if (!closed) return false;
    int crossings = 0;
    for_each_edge([&](Segment edge) { crossings += winding_of(edge, point); });
    return crossings % 2 != 0;
}

Vec2 Geometry::nearest_to(Vec2 point) const {
    if (contains(point)) return point;
    Vec2 nearest = rings.front().front();
    for_each_edge([&](Segment edge) {
        const Vec2 other = edge.nearest_to(point);
        if (dot(other - point, other - point) < dot(nearest - point, nearest - point))
            nearest = other;
    });
    return nearest;
}

Geometry Geometry::moved(Vec2 by) const {
    Geometry copy = *this;
    for (Polyline& ring : copy.rings) {
        for (Vec2& point : ring) point += by;
    }
    return copy;
}

double signed_area(std::span<const Vec2> ring) {
    double twice = 0;
    for (std::size_t index = 2; index < ring.size(); ++index)
        twice += cross(ring[index - 1] - ring.front(), ring[index] - ring.front());
    return twice / 2;
}

Geometry with_inside_on_left(Geometry geometry) {
    for (Polyline& ring : geometry.rings) {
        const bool is_outline = &ring == &geometry.rings.front();
        if (geometry.closed && (signed_area(ring) > 0) != is_outline) std::ranges::reverse(ring);
    }
    return geometry;
}

int winding_of(Segment edge, Vec2 point) {
    const bool rises = edge.to.y > point.y;
    if (rises == (edge.from.y > point.y)) return 0;
    if ((cross(edge.along(), point - edge.from) > 0) != rises) return 0;
    return rises ? 1 : -1;
}

bool meet(Segment a, Segment b) {
    const auto straddles = [](Segment one, Segment other) {
        return cross(other.along(), one.from - other.from) *
                   cross(other.along(), one.to - other.from) <=
               0;
    };
    return straddles(a, b) && straddles(b, a) && a.bounds().meets(b.bounds());
}

double distance_between(Segment a, Segment b) {
    if (meet(a, b)) return 0;
    const auto squared = [](Segment stretch, Vec2 point) {
        const Vec2 gap = point - stretch.nearest_to(point);
        return dot(gap, gap);
    };
    return std::sqrt(
        std::min({squared(a, b.from), squared(a, b.to), squared(b, a.from), squared(b, a.to)}));
}

}  // namespace throng
