#include "geometry/visibility_graph.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng {
namespace {

/// A corner is rounded in pieces of an eighth of a turn at most.
constexpr double pieces_in_a_turn = 8;
/// A tangent passes a corner at the root of this many radii, or more.
constexpr double least_aside_squared = 0.9;
/// In radii. From close beside a corner, the only turn in sight may be straight out from it.
constexpr double close_beside = 2;

/// The end of a thin wall takes half a turn.
constexpr std::uint32_t most_at_a_corner = 4;
/// In radii: further than any turn is from its corner.
constexpr double beyond_a_turn = 1.2;

}  // namespace

VisibilityGraph::VisibilityGraph(const Walls& walls, double radius)
    : walls_(walls),
      radius_(radius),
      turns_(std::size_t{most_at_a_corner} * walls.corners().slot_count()),
      nearest_sectors_(turns_.size()),
      query_(walls, round_all()) {}

std::vector<std::optional<Vec2>> VisibilityGraph::round(std::uint32_t corner) {
    std::vector<std::optional<Vec2>> places(most_at_a_corner);
    if (walls_.corners().is_vacant(corner)) return places;
    const auto& [point, in, out, is_of_a_room] = walls_.corners()[corner];
    const double turns = std::abs(turns_between(in, out));
    const int pieces = 1 + static_cast<int>(turns * pieces_in_a_turn * (1 - 1e-6));
    const double half_piece = turns / pieces / 2;
    const Vec2 first = left_of(in) * (corner_clearance * radius_ / direction_at(half_piece).x);
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec2 position = point + rotated(first, direction_at(-(2 * piece + 1) * half_piece));
        turns_[most_at_a_corner * corner + piece] = {position, point, unit(in - out)};
        if (walls_.has_room(position, radius_)) places[piece] = position;
    }
    return places;
}

std::vector<std::optional<Vec2>> VisibilityGraph::round_all() {
    std::vector<std::optional<Vec2>> places;
    for (std::uint32_t corner = 0; corner < walls_.corners().slot_count(); ++corner)
        std::ranges::copy(round(corner), std::back_inserter(places));
    return places;
}

void VisibilityGraph::update(std::span<const Rect> changed) {
    turns_.resize(std::size_t{most_at_a_corner} * walls_.corners().slot_count());
    nearest_sectors_.reset(turns_.size());
    std::set<std::uint32_t> corners;
    for (const Rect box : changed) {
        // A corner that has gone is known by its turns.
        for (const std::uint32_t turn : turns_within(box.grown(beyond_a_turn * radius_)))
            corners.insert(turn / most_at_a_corner);
        walls_.corners().index().for_each_meeting(
            box.grown((1 + beyond_a_turn) * radius_),
            [&](std::uint32_t corner) { corners.insert(corner); });
    }
    for (const std::uint32_t corner : corners) {
        std::uint32_t number = most_at_a_corner * corner;
        for (const std::optional<Vec2> place : round(corner)) query_.set_place(number++, place);
    }
}

const VisibilityGraph::Sector& VisibilityGraph::nearest_sector(std::uint32_t turn) const {
    return nearest_sectors_.get(turn, [] { return Sector(); });
}

bool VisibilityGraph::is_tangent(Vec2 from, const Turn& turn) const {
    const Vec2 line = turn.position - from;
    const double aside = cross(line, turn.position - turn.corner);
    const double squared = dot(line, line);
    return aside * aside >= least_aside_squared * radius_ * radius_ * squared ||
           squared < close_beside * close_beside * radius_ * radius_;
}

std::vector<std::uint32_t> VisibilityGraph::candidates_from(Vec2 point, double radius) const {
    std::vector<std::uint32_t> found = query_.look_all_round({point, radius});
    std::erase_if(found, [&](std::uint32_t turn) { return !is_tangent(point, turns_[turn]); });
    return found;
}

std::array<VisibilityQuery::Wedge, 4> VisibilityGraph::blind_sides_of(const Turn& turn) const {
    // Both are a little cautious, so that rounding hides no tangent.
    const double distance = 1.01 * close_beside * radius_;
    const Vec2 out = turn.position - turn.corner;
    const double sine_squared = 0.99 * least_aside_squared * radius_ * radius_ / dot(out, out);
    const Vec2 aside = left_of(out) * std::sqrt(sine_squared / (1 - sine_squared));
    const auto outward = arcs_between(out - aside, out + aside);
    const auto inward = arcs_between(aside - out, -aside - out);
    return {{{outward[0], distance},
             {outward[1], distance},
             {inward[0], distance},
             {inward[1], distance}}};
}

const VisibilityGraph::Sector::Contents& VisibilityGraph::contents_of(std::uint32_t turn,
                                                                      const Sector& sector) const {
    std::call_once(sector.found, [&] { sector.contents = explore(turn, sector); });
    return sector.contents;
}

VisibilityGraph::Sector::Contents VisibilityGraph::explore(std::uint32_t turn,
                                                           const Sector& sector) const {
    const Turn& here = turns_[turn];
    const VisibilityQuery::Eye eye{here.position, radius_};
    const VisibilityQuery::View view = &sector == &nearest_sector(turn)
                                           ? query_.look_nearby(eye, blind_sides_of(here))
                                           : query_.look_into(eye, sector.wedge);
    Sector::Contents contents{.beyond = std::vector<Sector>(view.beyond.size())};
    for (const std::uint32_t index : view.places) {
        const Turn& other = turns_[index];
        if (index != turn && is_tangent(here.position, other) && is_tangent(other.position, here) &&
            walls_.can_walk({here.position, other.position}, radius_))
            contents.turns.push_back(index);
    }
    for (std::size_t index = 0; index < view.beyond.size(); ++index) {
        const VisibilityQuery::Wedge wedge = view.beyond[index];
        const auto on_horizon = [&](double bearing) {
            return here.position + direction_of_bearing(bearing) * wedge.distance;
        };
        Sector& further = contents.beyond[index];
        further.wedge = wedge;
        further.opening = on_horizon((wedge.arc.from + wedge.arc.to) / 2);
        further.half_width = std::max(length(on_horizon(wedge.arc.from) - further.opening),
                                      length(on_horizon(wedge.arc.to) - further.opening));
    }
    return contents;
}

}  // namespace throng
