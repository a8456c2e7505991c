#include "geometry/turn_graph.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using Turn = TurnGraph::Turn;

/// A corner is rounded in pieces of an eighth of a turn at most.
constexpr double pieces_in_a_turn = 8;
/// A tangent passes a corner at the root of this many radii, or more.
constexpr double least_aside_squared = 0.9;
/// In radii. From close beside a corner, the only turn in sight may be straight out from it.
constexpr double close_beside = 2;

std::vector<Turn> turns_round(const Walls& walls, double radius) {
    std::vector<Turn> found;
    for (const Walls::Corner& corner : walls.corners()) {
        const double turns =
            std::abs(turns_of({dot(corner.in, corner.out), cross(corner.in, corner.out)}));
        const int pieces = 1 + static_cast<int>(turns * pieces_in_a_turn * (1 - 1e-6));
        const double half_piece = turns / pieces / 2;
        const Vec2 first = left_of(corner.in) * (berth * radius / direction_at(half_piece).x);
        for (int piece = 0; piece < pieces; ++piece) {
            const Vec2 position =
                corner.point + rotated(first, direction_at(-(2 * piece + 1) * half_piece));
            if (walls.has_room(position, radius)) found.push_back({position, corner.point});
        }
    }
    return found;
}

std::vector<Vec2> positions_of(std::span<const Turn> turns) {
    std::vector<Vec2> positions(turns.size());
    std::ranges::transform(turns, positions.begin(), &Turn::position);
    return positions;
}

}  // namespace

TurnGraph::TurnGraph(const Walls& walls, double radius)
    : walls_(walls),
      radius_(radius),
      turns_(turns_round(walls, radius)),
      vistas_(turns_.size()),
      lookout_(walls, positions_of(turns_)) {}

bool TurnGraph::is_tangent(Vec2 from, const Turn& turn) const {
    const Vec2 line = turn.position - from;
    const double aside = cross(line, turn.position - turn.corner);
    const double squared = dot(line, line);
    return aside * aside >= least_aside_squared * radius_ * radius_ * squared ||
           squared < close_beside * close_beside * radius_ * radius_;
}

std::vector<std::uint32_t> TurnGraph::candidates_from(Vec2 point, double radius) const {
    std::vector<std::uint32_t> found = lookout_.look_all_round({point, radius});
    std::erase_if(found, [&](std::uint32_t turn) { return !is_tangent(point, turns_[turn]); });
    return found;
}

std::array<Lookout::Wedge, 4> TurnGraph::blind_sides_of(const Turn& turn) const {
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

const TurnGraph::Vista::Contents& TurnGraph::contents_of(std::uint32_t turn,
                                                         const Vista& vista) const {
    std::call_once(vista.found, [&] { vista.contents = explore(turn, vista); });
    return vista.contents;
}

TurnGraph::Vista::Contents TurnGraph::explore(std::uint32_t turn, const Vista& vista) const {
    const Turn& here = turns_[turn];
    const Lookout::Eye eye{here.position, radius_};
    const Lookout::View view = &vista == &nearest_vista(turn)
                                   ? lookout_.look_nearby(eye, blind_sides_of(here))
                                   : lookout_.look_into(eye, vista.wedge);
    Vista::Contents contents{.beyond = std::vector<Vista>(view.beyond.size())};
    for (const std::uint32_t index : view.places) {
        const Turn& other = turns_[index];
        if (index != turn && is_tangent(here.position, other) && is_tangent(other.position, here) &&
            walls_.can_walk({here.position, other.position}, radius_))
            contents.turns.push_back(index);
    }
    for (std::size_t index = 0; index < view.beyond.size(); ++index) {
        const Lookout::Wedge wedge = view.beyond[index];
        const auto on_horizon = [&](double bearing) {
            return here.position + direction_of_bearing(bearing) * wedge.distance;
        };
        Vista& further = contents.beyond[index];
        further.wedge = wedge;
        further.opening = on_horizon((wedge.arc.from + wedge.arc.to) / 2);
        further.half_width = std::max(length(on_horizon(wedge.arc.from) - further.opening),
                                      length(on_horizon(wedge.arc.to) - further.opening));
    }
    return contents;
}

}  // namespace throng
