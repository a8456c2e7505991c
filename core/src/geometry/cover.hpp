#pragma once

#include "geometry/box_index.hpp"
#include "geometry/figure.hpp"

#include <optional>

namespace throng {

/// A point this far beside an edge is on that side of it, whatever the rounding. Edges that are
/// nearer together than this touch.
inline constexpr double hairline = 1e-5;

/// Says which of some polygons a point is in. They may overlap, and lines among them are ignored.
class Cover {
public:
    Cover() = default;
    explicit Cover(std::span<const Figure> figures);
    /// It takes the next place in the list.
    void add(const Figure& figure);

    struct Edge {
        /// With the inside on its left.
        Stretch line;
        /// Its place in the list of figures.
        std::size_t owner = 0;
    };
    std::span<const Edge> edges() const { return edges_; }

    template <class Visit>
    void for_each_edge_meeting(Rect box, const Visit& visit) const {
        index_.for_each_meeting(box, [&](std::uint32_t index) { visit(edges_[index]); });
    }

    /// How many times the polygons whose places pass the test wind round a point.
    template <class Test>
    int depth_at(Vec2 point, const Test& counts) const {
        int depth = 0;
        for_each_edge_meeting({point, {std::max(point.x, right_), point.y}}, [&](const Edge& edge) {
            if (counts(edge.owner)) depth += winding_of(edge.line, point);
        });
        return depth;
    }
    int depth_at(Vec2 point) const {
        return depth_at(point, [](std::size_t /*owner*/) { return true; });
    }
    bool contains(Vec2 point) const { return depth_at(point) > 0; }

    /// The parts of the edges that no other polygon carries on from: the outline of the union.
    std::vector<Stretch> outline() const;

private:
    void list_edges(const Figure& figure);

    std::size_t figures_ = 0;
    std::vector<Edge> edges_;
    BoxIndex index_;
    double right_ = 0;
};

/// Just to the left of its middle, or for a `side` of -1 just to the right.
Vec2 beside(Stretch edge, double side);

/// Where each passes from one side of the other to the other side. Touching is not crossing.
std::optional<Vec2> crossing_of(Stretch a, Stretch b);

}  // namespace throng
