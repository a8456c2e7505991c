#pragma once

#include "geometry/polygon_set.hpp"

#include <optional>

namespace throng {

/// Everything solid, as indexed edges that block from both sides. No answer depends on the order
/// in which the index finds them.
class Walls {
public:
    Walls() = default;
    /// The ground is the union of `rooms`, or the whole plane if there are none, less `obstacles`.
    Walls(std::span<const Geometry> rooms, std::span<const Geometry> obstacles);

    /// Where edits may have barred a way, and where they may have opened one or moved its corners.
    struct Changes {
        std::vector<Rect> closed;
        std::vector<Rect> opened;
    };
    // Each takes a time that follows the walls that it touches. What is erased must be there.
    void add_obstacle(const Geometry& obstacle, Changes& changes);
    void erase_obstacle(const Geometry& obstacle, Changes& changes);
    void add_room(const Geometry& room, Changes& changes);
    void erase_room(const Geometry& room, Changes& changes);

    bool empty() const { return edges_.empty(); }
    /// The walls round the rooms, with none where one room joins another.
    std::vector<Segment> outline() const;
    Rect bounds() const { return bounds_; }

    /// Whether a point is on the ground, however near a wall.
    bool is_free(Vec2 point) const;
    /// To the nearest wall, or `at_most` if that is less.
    double distance_from(Vec2 point, double at_most) const;
    bool has_room(Vec2 centre, double radius) const {
        return distance_from(centre, radius) >= radius && is_free(centre);
    }
    /// Whether every wall is more than `clearance` from the path.
    bool is_clear(Segment path, double clearance) const;
    /// The same for a disc, which may start or end touching a wall.
    bool can_walk(Segment path, double radius) const { return is_clear(path, radius * (1 - 1e-5)); }
    /// The nearest place where a disc has room, or failing that where a smaller one has.
    std::optional<Vec2> nearest_room(Vec2 point, double radius) const;
    /// The first wall that a move would come within `skin` of, unless it is that near already and
    /// gets no nearer.
    std::optional<Segment> first_in_way(Segment move, double skin) const;

    struct Edge {
        Segment line;
        Rect bounds;
        /// A thin wall has ground on both sides, and any other on its left alone.
        bool is_thin = false;
        /// The slot of the room's edge that it is a part of, if it is not an obstacle's.
        std::optional<std::uint32_t> room_edge;

        friend bool operator==(const Edge&, const Edge&) = default;
    };
    /// Replaces `found` with the edges whose bounds meet a box. Their addresses give them an order.
    void gather(Rect box, std::vector<const Edge*>& found) const;

    /// Where a wall juts out into the ground: one who follows it turns right there.
    struct Corner {
        Vec2 point;
        /// Unit vectors along the wall.
        Vec2 in;
        Vec2 out;
        bool is_of_a_room = false;

        Rect bounds() const { return Rect::at(point); }
        friend bool operator==(const Corner&, const Corner&) = default;
    };
    const BoxSet<Corner>& corners() const { return corners_; }

private:
    /// Brings the outline up to date round a room that has come or gone.
    void retrace_outline(const Geometry& room, Changes& changes);
    std::vector<Corner> corners_after(Segment part_of_outline) const;
    void renew_corners_at(Vec2 point);
    void measure();
    /// Nearest first.
    std::vector<Segment> edges_within(Vec2 point, double reach) const;
    std::optional<Vec2> room_within(Vec2 point, double radius, double reach) const;

    PolygonSet rooms_;
    PolygonSet solids_;
    BoxSet<Edge> edges_;
    BoxSet<Corner> corners_;
    Rect bounds_;
    /// About how far apart the edges would be if they were spread evenly.
    double spacing_ = 0;
};

}  // namespace throng
