#include "geometry/polygon_set.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <tuple>

namespace throng {
namespace {

/// A vertex that was put on a slanted edge lies a rounding error off it.
constexpr double slack = hairline / 10;

std::vector<PolygonSet::Edge> edges_of(const Geometry& geometry, std::size_t owner) {
    std::vector<PolygonSet::Edge> edges;
    if (!geometry.closed) return edges;
    with_inside_on_left(geometry).for_each_edge(
        [&](Segment edge) { edges.push_back({edge, static_cast<std::uint32_t>(owner)}); });
    return edges;
}

}  // namespace

PolygonSet::Member PolygonSet::member_for(const Geometry& geometry) {
    Member member{geometry, geometry.bounds()};
    for (const Polyline& ring : geometry.rings)
        member.bounds = member.bounds.including(Rect::round(ring));
    return member;
}

PolygonSet::PolygonSet(std::span<const Geometry> geometries) {
    std::vector<Member> members;
    std::vector<Edge> edges;
    for (const Geometry& geometry : geometries) {
        std::ranges::copy(edges_of(geometry, members.size()), std::back_inserter(edges));
        members.push_back(member_for(geometry));
    }
    members_ = BoxSet(std::move(members));
    edges_ = BoxSet(std::move(edges));
}

void PolygonSet::add(const Geometry& polygon) {
    for (const Edge& edge : edges_of(polygon, members_.add(member_for(polygon)))) edges_.add(edge);
}

void PolygonSet::erase(const Geometry& polygon) {
    const std::uint32_t owner = members_.slot_of(member_for(polygon));
    members_.erase(owner);
    for (const Edge& edge : edges_of(polygon, owner)) edges_.erase(edges_.slot_of(edge));
}

// Boost.Geometry's union now and then loses a polygon whose edge lies along another's, or leaves a
// sliver between them that would be a wall. Judging each piece of edge alone cannot.
std::vector<Segment> PolygonSet::exposed_parts(const Edge& edge) const {
    const Segment line = edge.line;
    Polyline cuts{line.from, line.to};
    edges_.for_each_meeting(line.bounds().grown(slack), [&](const Edge& other) {
        if (other.owner == edge.owner) return;
        if (const auto crossing = crossing_of(line, other.line)) cuts.push_back(*crossing);
        if (line.distance_to(other.line.from) <= slack) cuts.push_back(other.line.from);
    });
    std::ranges::sort(cuts, {}, [&](Vec2 cut) {
        return std::tuple(dot(cut - line.from, line.along()), cut.x, cut.y);
    });
    const auto is_other = [&](std::size_t owner) { return owner != edge.owner; };
    std::vector<Segment> parts;
    for (std::size_t index = 1; index < cuts.size(); ++index) {
        const Segment part{cuts[index - 1], cuts[index]};
        if (part.length() > slack && depth_at(beside(part, -1), is_other) <= 0)
            parts.push_back(part);
    }
    return parts;
}

Vec2 beside(Segment edge, double side) {
    return (edge.from + edge.to) / 2 + left_of(unit(edge.along())) * (side * hairline);
}

std::optional<Vec2> crossing_of(Segment a, Segment b) {
    const auto side = [](Segment edge, Vec2 point) {
        return cross(unit(edge.along()), point - edge.from);
    };
    const auto straddles = [&](Segment one, Segment other) {
        const double from = side(other, one.from);
        const double to = side(other, one.to);
        return std::min(from, to) < -slack && std::max(from, to) > slack;
    };
    if (!straddles(a, b) || !straddles(b, a)) return std::nullopt;
    return a.from + a.along() * (side(b, a.from) / (side(b, a.from) - side(b, a.to)));
}

}  // namespace throng
