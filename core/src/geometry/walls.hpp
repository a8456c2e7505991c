#pragma once

#include "geometry/cover.hpp"

#include <optional>

namespace throng {

/// Everything solid, as indexed edges that block from both sides. No answer depends on the order
/// in which the index finds them.
class Walls {
public:
    Walls() = default;
    /// The ground is the union of `rooms`, or the whole plane if there are none, less `obstacles`.
    Walls(std::span<const Figure> rooms, std::span<const Figure> obstacles);
    /// In less time than making them all again.
    void add_obstacle(const Figure& obstacle);

    bool empty() const { return edges_.empty(); }
    /// The walls round the rooms, with none where one room joins another.
    std::span<const Stretch> outline() const { return outline_; }
    Rect bounds() const { return bounds_; }

    /// Whether a point is on the ground, however near a wall.
    bool is_free(Vec2 point) const;
    /// To the nearest wall, or `at_most` if that is less.
    double distance_from(Vec2 point, double at_most) const;
    bool has_room(Vec2 centre, double radius) const {
        return distance_from(centre, radius) >= radius && is_free(centre);
    }
    /// Whether every wall is more than `clearance` from the path.
    bool is_clear(Stretch path, double clearance) const;
    /// The same for a disc, which may start or end touching a wall.
    bool can_walk(Stretch path, double radius) const { return is_clear(path, radius * (1 - 1e-5)); }
    /// The nearest place where a disc has room, or failing that where a smaller one has.
    std::optional<Vec2> nearest_room(Vec2 point, double radius) const;
    /// The first wall that a move would come within `skin` of, unless it is that near already and
    /// gets no nearer.
    std::optional<Stretch> first_in_way(Stretch move, double skin) const;

    struct Edge {
        Stretch line;
        Rect bounds;
        /// A thin wall has ground on both sides, and any other on its left alone.
        bool is_thin = false;
    };
    /// Replaces `found` with the edges whose bounds meet a box. Their addresses give them an order.
    void gather(Rect box, std::vector<const Edge*>& found) const;

    /// Where a wall juts out into the ground: one who follows it turns right there.
    struct Corner {
        Vec2 point;
        /// Unit vectors along the wall.
        Vec2 in;
        Vec2 out;
    };
    std::span<const Corner> corners() const { return corners_; }

private:
    void list_edges(const Figure& obstacle);
    /// Brings the bounds and the spacing up to date with the edges from a place on.
    void measure_from(std::size_t first);
    // With the ground on the left.
    void add_corner(Stretch in, Stretch out);
    void add_corners(const Polyline& ring);
    void add_corners_of_outline();
    /// Nearest first.
    std::vector<Stretch> edges_within(Vec2 point, double reach) const;
    std::optional<Vec2> room_within(Vec2 point, double radius, double reach) const;

    Cover rooms_;
    Cover solids_;
    std::vector<Stretch> outline_;
    std::vector<Edge> edges_;
    std::vector<Corner> corners_;
    Rect bounds_;
    /// About how far apart the edges would be if they were spread evenly.
    double spacing_ = 0;
    BoxIndex index_;
};

}  // namespace throng
