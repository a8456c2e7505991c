#pragma once

#include "math/segment.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace throng {

/// A polygon or a line.
struct Geometry {
    /// A polygon's outline and then its holes, wound either way, and none with its first corner
    /// again at the end. A line has one.
    std::vector<Polyline> rings;
    bool closed = true;

    static Geometry rectangle(Rect rect);
    static Geometry line(Polyline points) { return {{std::move(points)}, false}; }

    Rect bounds() const { return Rect::round(rings.front()); }
    std::size_t vertex_count() const;
    double area() const;
    /// The length of every edge, of holes and of a line too.
    double perimeter() const;
    /// Never true of a line.
    bool contains(Vec2 point) const;
    /// The point itself, if it is inside.
    Vec2 nearest_to(Vec2 point) const;
    Geometry moved(Vec2 by) const;

    template <class Visit>
    void for_each_edge(const Visit& visit) const {
        for (const Polyline& ring : rings) {
            for (std::size_t index = 0; index + (closed ? 0 : 1) < ring.size(); ++index)
                visit(Segment{ring[index], ring[(index + 1) % ring.size()]});
        }
    }

    friend bool operator==(const Geometry&, const Geometry&) = default;
};

/// Positive if it runs anticlockwise.
double signed_area(std::span<const Vec2> ring);

/// Winds a polygon so that its inside is on the left of every edge.
Geometry with_inside_on_left(Geometry geometry);

/// What an edge adds to the winding number of a point: 1 or -1 if it passes to the right of it,
/// going up or down, and otherwise 0.
int winding_of(Segment edge, Vec2 point);

/// Whether they have a point in common.
bool meet(Segment a, Segment b);
double distance_between(Segment a, Segment b);

}  // namespace throng
