#pragma once

#include "geometry/box_set.hpp"
#include "geometry/geometry.hpp"

#include <optional>

namespace throng {

/// A point this far beside an edge is on that side of it, whatever the rounding. Edges that are
/// nearer together than this touch.
inline constexpr double hairline = 1e-5;

/// Says which of some polygons a point is in. They may overlap, and lines among them are ignored.
class PolygonSet {
public:
    PolygonSet() = default;
    explicit PolygonSet(std::span<const Geometry> geometries);
    void add(const Geometry& polygon);
    /// It must be there.
    void erase(const Geometry& polygon);

    struct Edge {
        /// With the inside on its left.
        Segment line;
        /// Its polygon's place in the list that the set was made from.
        std::uint32_t owner = 0;

        Rect bounds() const { return line.bounds(); }
        friend bool operator==(const Edge&, const Edge&) = default;
    };
    const BoxSet<Edge>& edges() const { return edges_; }

    /// How many times the polygons whose places pass the test wind round a point.
    template <class Test>
    int depth_at(Vec2 point, const Test& counts) const {
        // The ray need only leave those whose bounds it starts in.
        std::optional<double> right;
        members_.for_each_meeting({point, point}, [&](const Member& member) {
            right = std::max(right.value_or(point.x), member.bounds.high.x);
        });
        if (!right) return 0;
        int depth = 0;
        edges_.for_each_meeting({point, {*right, point.y}}, [&](const Edge& edge) {
            if (counts(edge.owner) && members_[edge.owner].bounds.contains(point))
                depth += winding_of(edge.line, point);
        });
        return depth;
    }
    int depth_at(Vec2 point) const {
        return depth_at(point, [](std::size_t /*owner*/) { return true; });
    }
    bool contains(Vec2 point) const { return depth_at(point) > 0; }

    /// The parts of an edge that no other polygon carries on from: its share of the union's
    /// outline.
    std::vector<Segment> exposed_parts(const Edge& edge) const;

private:
    struct Member {
        Geometry geometry;
        /// Of every ring, since a faulty hole may lie outside the first.
        Rect bounds;
        friend bool operator==(const Member&, const Member&) = default;
    };
    static Member member_for(const Geometry& geometry);

    BoxSet<Member> members_;
    BoxSet<Edge> edges_;
};

/// Just to the left of its middle, or for a `side` of -1 just to the right.
Vec2 beside(Segment edge, double side);

/// Where each passes from one side of the other to the other side. Touching is not crossing.
std::optional<Vec2> crossing_of(Segment a, Segment b);

}  // namespace throng
