// How walls and their corners come from rooms and obstacles, all at once or an edit at a time.
#include "base/limits.hpp"
#include "geometry/walls.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <map>

namespace throng {
namespace {

using Corner = Walls::Corner;
using Edge = Walls::Edge;

constexpr Rect everywhere = Rect().grown(2 * limits::coordinate);

/// With the ground on the left.
std::optional<Corner> corner_between(Segment in, Segment out) {
    constexpr double straight = 1e-9;
    const Corner corner{in.to, unit(in.along()), unit(out.along())};
    const double turn = cross(corner.in, corner.out);
    const bool juts = turn < -straight || (turn <= hairline && dot(corner.in, corner.out) < 0);
    return juts ? std::optional(corner) : std::nullopt;
}

/// The edges and corners of some obstacles.
struct Solid {
    std::vector<Edge> edges;
    std::vector<Corner> corners;

    void add(const Geometry& obstacle) {
        Geometry wound = with_inside_on_left(obstacle);
        for (Polyline& ring : wound.rings) {
            std::ranges::reverse(ring);
            Polyline walk = ring;
            if (!obstacle.closed) walk.insert(walk.end(), ring.rbegin() + 1, ring.rend() - 1);
            for (std::size_t index = 0; index < walk.size(); ++index) {
                const Vec2 before = walk[(index + walk.size() - 1) % walk.size()];
                const Vec2 after = walk[(index + 1) % walk.size()];
                if (const auto corner = corner_between({before, walk[index]}, {walk[index], after}))
                    corners.push_back(*corner);
            }
        }
        wound.for_each_edge(
            [&](Segment edge) { edges.push_back({edge, edge.bounds(), !obstacle.closed}); });
    }
};

std::vector<Edge> outline_along(const PolygonSet& rooms, std::uint32_t room_edge) {
    std::vector<Edge> parts;
    for (const Segment part : rooms.exposed_parts(rooms.edges()[room_edge]))
        parts.push_back({part, part.bounds(), false, room_edge});
    return parts;
}

auto key_of(const Edge& edge) {
    return std::tuple(edge.room_edge, edge.line.from.x, edge.line.from.y, edge.line.to.x,
                      edge.line.to.y);
}

}  // namespace

Walls::Walls(std::span<const Geometry> rooms, std::span<const Geometry> obstacles)
    : rooms_(rooms), solids_(obstacles) {
    Solid all;
    for (std::uint32_t room_edge = 0; room_edge < rooms_.edges().slot_count(); ++room_edge)
        std::ranges::copy(outline_along(rooms_, room_edge), std::back_inserter(all.edges));
    for (const Geometry& obstacle : obstacles) all.add(obstacle);
    edges_ = BoxSet(std::move(all.edges));

    // The obstacles come last, so that one that is added has the slots that it would have had.
    std::vector<Corner> corners;
    for (const Segment part : outline())
        std::ranges::copy(corners_after(part), std::back_inserter(corners));
    std::ranges::copy(all.corners, std::back_inserter(corners));
    corners_ = BoxSet(std::move(corners));
    measure();
}

void Walls::add_obstacle(const Geometry& obstacle, Changes& changes) {
    Solid solid;
    solid.add(obstacle);
    solids_.add(obstacle);
    for (const Edge& edge : solid.edges) edges_.add(edge);
    for (const Corner& corner : solid.corners) corners_.add(corner);
    changes.closed.push_back(obstacle.bounds());
    measure();
}

void Walls::erase_obstacle(const Geometry& obstacle, Changes& changes) {
    Solid solid;
    solid.add(obstacle);
    solids_.erase(obstacle);
    for (const Edge& edge : solid.edges) edges_.erase(edges_.slot_of(edge));
    for (const Corner& corner : solid.corners) corners_.erase(corners_.slot_of(corner));
    changes.opened.push_back(obstacle.bounds());
    measure();
}

void Walls::add_room(const Geometry& room, Changes& changes) {
    if (rooms_.edges().empty()) changes.closed.push_back(everywhere);
    rooms_.add(room);
    changes.opened.push_back(room.bounds());
    retrace_outline(room, changes);
}

void Walls::erase_room(const Geometry& room, Changes& changes) {
    rooms_.erase(room);
    changes.closed.push_back(room.bounds());
    if (rooms_.edges().empty()) changes.opened.push_back(everywhere);
    retrace_outline(room, changes);
}

void Walls::retrace_outline(const Geometry& room, Changes& changes) {
    const Rect around = room.bounds().grown(2 * hairline);
    const std::vector<std::uint32_t> room_edges = rooms_.edges().index().meeting(around);

    std::map<decltype(key_of({})), std::uint32_t> stale;
    const auto find_parts = [&](Rect box, const auto& is_wanted) {
        edges_.index().for_each_meeting(box, [&](std::uint32_t slot) {
            const auto room_edge = edges_[slot].room_edge;
            if (room_edge && is_wanted(*room_edge)) stale.emplace(key_of(edges_[slot]), slot);
        });
    };
    find_parts(around, [&](std::uint32_t slot) { return rooms_.edges().is_vacant(slot); });
    std::vector<Edge> fresh;
    for (const std::uint32_t room_edge : room_edges) {
        find_parts(rooms_.edges()[room_edge].bounds().grown(hairline),
                   [&](std::uint32_t slot) { return slot == room_edge; });
        for (const Edge& part : outline_along(rooms_, room_edge)) {
            if (stale.erase(key_of(part)) == 0) fresh.push_back(part);
        }
    }

    Polyline ends;
    for (const auto& [key, slot] : stale) {
        ends.insert(ends.end(), {edges_[slot].line.from, edges_[slot].line.to});
        edges_.erase(slot);
    }
    for (const Edge& part : fresh) {
        ends.insert(ends.end(), {part.line.from, part.line.to});
        edges_.add(part);
    }
    for (const Vec2 end : ends) {
        renew_corners_at(end);
        changes.opened.push_back(Rect::at(end).grown(hairline));
    }
    measure();
}

/// The outline's parts come in no order, so the next is found by where it starts.
std::vector<Corner> Walls::corners_after(Segment part_of_outline) const {
    const Vec2 end = part_of_outline.to;
    std::vector<Corner> found;
    for (const std::uint32_t slot : edges_.index().meeting(Rect::at(end).grown(hairline))) {
        const Edge& next = edges_[slot];
        if (!next.room_edge || length(next.line.from - end) > hairline) continue;
        if (const auto corner = corner_between(part_of_outline, next.line))
            found.emplace_back(*corner).is_of_a_room = true;
    }
    return found;
}

void Walls::renew_corners_at(Vec2 point) {
    const Rect spot = Rect::at(point).grown(hairline);
    for (const std::uint32_t slot : corners_.index().meeting(spot)) {
        if (corners_[slot].is_of_a_room) corners_.erase(slot);
    }
    for (const std::uint32_t slot : edges_.index().meeting(spot)) {
        if (!edges_[slot].room_edge || !spot.contains(edges_[slot].line.to)) continue;
        for (const Corner& corner : corners_after(edges_[slot].line)) corners_.add(corner);
    }
}

std::vector<Segment> Walls::outline() const {
    std::vector<Segment> parts;
    for (const Edge& edge : edges_.items()) {
        if (edge.room_edge) parts.push_back(edge.line);
    }
    return parts;
}

void Walls::measure() {
    bounds_ = edges_.index().bounds();
    spacing_ = length(bounds_.size()) / std::sqrt(static_cast<double>(edges_.size() + 1));
}

}  // namespace throng
