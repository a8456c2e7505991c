#include "geometry/figure.hpp"

#include <algorithm>
#include <cmath>

namespace throng {

Figure Figure::rectangle(Rect rect) {
    return {{{rect.low, {rect.high.x, rect.low.y}, rect.high, {rect.low.x, rect.high.y}}}};
}

std::size_t Figure::vertex_count() const {
    std::size_t count = 0;
    for (const Polyline& ring : rings) count += ring.size();
    return count;
}

double Figure::area() const {
    if (!closed) return 0;
    double all = std::abs(signed_area(rings.front()));
    for (const Polyline& hole : std::span(rings).subspan(1)) all -= std::abs(signed_area(hole));
    return all;
}

bool Figure::contains(Vec2 point) const {
    if (!closed) return false;
    int crossings = 0;
    for_each_edge([&](Stretch edge) { crossings += winding_of(edge, point); });
    return crossings % 2 != 0;
}

Vec2 Figure::nearest_to(Vec2 point) const {
    if (contains(point)) return point;
    Vec2 nearest = rings.front().front();
    for_each_edge([&](Stretch edge) {
        const Vec2 other = edge.nearest_to(point);
        if (dot(other - point, other - point) < dot(nearest - point, nearest - point))
            nearest = other;
    });
    return nearest;
}

Figure Figure::moved(Vec2 by) const {
    Figure copy = *this;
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

Figure with_inside_on_left(Figure figure) {
    for (Polyline& ring : figure.rings) {
        const bool is_outline = &ring == &figure.rings.front();
        if (figure.closed && (signed_area(ring) > 0) != is_outline) std::ranges::reverse(ring);
    }
    return figure;
}

int winding_of(Stretch edge, Vec2 point) {
    const bool rises = edge.to.y > point.y;
    if (rises == (edge.from.y > point.y)) return 0;
    if ((cross(edge.along(), point - edge.from) > 0) != rises) return 0;
    return rises ? 1 : -1;
}

bool meet(Stretch a, Stretch b) {
    const auto straddles = [](Stretch one, Stretch other) {
        return cross(other.along(), one.from - other.from) *
                   cross(other.along(), one.to - other.from) <=
               0;
    };
    return straddles(a, b) && straddles(b, a) && a.bounds().meets(b.bounds());
}

double distance_between(Stretch a, Stretch b) {
    if (meet(a, b)) return 0;
    const auto squared = [](Stretch stretch, Vec2 point) {
        const Vec2 gap = point - stretch.nearest_to(point);
        return dot(gap, gap);
    };
    return std::sqrt(
        std::min({squared(a, b.from), squared(a, b.to), squared(b, a.from), squared(b, a.to)}));
}

}  // namespace throng
