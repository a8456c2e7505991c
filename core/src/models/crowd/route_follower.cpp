#include "models/crowd/route_follower.hpp"

#include "math/random.hpp"
#include "models/crowd/placement.hpp"

#include <limits>
#include <utility>

namespace throng::crowd {
namespace {

using State = Route::State;

/// Without jitter, one who is slowed dead ahead shifts its preference by this share to its right.
constexpr double sidestep = 0.05;

/// A walker looks up from its route once in this many steps, to see that the way is still open.
constexpr std::uint64_t glance_interval = 15;
/// A glance forgives a corner that its body would brush, since it slides past. Each eighth does
/// not.
constexpr double glance_share = 0.5;
constexpr std::uint64_t strict_interval = 8 * glance_interval;
/// Pushed this many radii off its way, it may have a shorter one.
constexpr double furthest_stray = 5;

void take_way(WalkerState& walker, const Router& router, const std::optional<Router::Way>& way) {
    Route& route = walker.route = {.end = walker.position, .state = State::Stranded};
    if (!way) return;
    route.end = way->end;
    route.set_out(walker.position);
    route.exit = static_cast<std::uint16_t>(way->exit);
    route.turn_count = static_cast<std::uint8_t>(std::min(way->turns.size(), route.turns.size()));
    route.state = route.turn_count == way->turns.size() ? State::Whole : State::FirstPart;
    std::reverse_copy(way->turns.begin(), way->turns.begin() + route.turn_count,
                      route.turns.begin());
    Vec2 later = way->end;
    for (std::size_t turn = way->turns.size(); turn > 0 && turn >= route.turn_count; --turn) {
        const Vec2 here = router.turn(way->turns[turn - 1]).position;
        route.beyond += static_cast<float>(length(std::exchange(later, here) - here));
    }
}

}  // namespace

Vec2 RouteFollower::preferred_velocity(WalkerState& walker, std::optional<Vec2> preference) {
    const Vec2 desire = preference ? *preference : desire_of(walker);
    walker.desire = FloatVec::of(desire);
    return desire + nudge_of(walker);
}

Vec2 RouteFollower::nudge_of(const WalkerState& walker) const {
    const double jitter = conditions_.parameters.jitter;
    if (jitter == 0 && !walker.balked) return {};
    const Vec2 desire = walker.desire.vec();
    const auto goal = prepared_.goal_of(walker);
    if (desire == Vec2{} || (goal && length(*goal - walker.position) <= walker.radius)) return {};
    if (jitter == 0) return left_of(desire) * -sidestep;
    return Random(conditions_.seed, Purpose("crowd jitter"), walker.id, conditions_.step)
               .direction() *
           (jitter * conditions_.top_speed(walker));
}

Vec2 RouteFollower::desire_of(WalkerState& walker) {
    if (walker.objective == Objective::Velocity) return walker.goal;
    if (walker.objective == Objective::Undecided && prepared_.exits().empty()) choose_goal(walker);
    const bool routed = conditions_.parameters.routing && !prepared_.walls().empty();
    if (routed) follow_route(walker);
    if (routed && walker.stranded()) return {};
    const Vec2 offset = (routed ? waypoint(walker, 0) : straight_aim(walker)) - walker.position;
    const double landing_speed = length(offset) / conditions_.parameters.time_step;
    return unit(offset) * std::min(conditions_.top_speed(walker), landing_speed);
}

Vec2 RouteFollower::straight_aim(const WalkerState& walker) const {
    if (const auto goal = prepared_.goal_of(walker)) return *goal;
    if (walker.objective == Objective::Exit)
        return prepared_.exits()[walker.exit].nearest_to(walker.position);
    Vec2 nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const Geometry& exit : prepared_.exits()) {
        const Vec2 point = exit.nearest_to(walker.position);
        if (length(point - walker.position) < least) nearest = point;
        least = length(nearest - walker.position);
    }
    return nearest;
}

/// After the goal that it was dealt come a few anywhere on the ground, and then some ever nearer,
/// for one who is shut in a room.
void RouteFollower::choose_goal(WalkerState& walker) {
    walker.objective = Objective::NearestExit;
    int tries = 0;
    const auto takes = [&](Vec2 goal) {
        if (!prepared_.walls().has_room(goal, walker.radius)) return false;
        ++tries;
        const auto way = router(walker).find(walker.position, goal, walker.radius);
        if (!way) return false;
        walker.goal = goal;
        take_way(walker, router(walker), way);
        return true;
    };
    if (length(walker.goal - walker.position) > walker.radius && takes(walker.goal)) return;

    Random random(conditions_.seed, Purpose("crowd goal"), walker.id);
    const AreaSampler& ground = prepared_.ground();
    for (int darts = 0; darts < 500 && tries < 6; ++darts) {
        if (const auto goal = ground.dart(random); goal && takes(*goal)) return;
    }
    double reach = length(ground.bounds().size());
    while ((reach *= 0.9) > walker.radius) {
        const Vec2 direction = random.direction();
        if (takes(walker.position + direction * (reach * random.fraction()))) return;
    }
    walker.goal = walker.position;
}

void RouteFollower::follow_route(WalkerState& walker) {
    Route& route = walker.route;
    if (route.state == State::Unplanned || !is_still_good(walker)) plan(walker);
    while (route.turn_count > (route.state == State::Whole ? 0 : 1) && has_rounded_turn(walker)) {
        --route.turn_count;
        route.set_out(walker.position);
    }
    if (route.state == State::FirstPart && route.turn_count == 1) route.state = State::Unplanned;
}

bool RouteFollower::is_still_good(WalkerState& walker) {
    const std::uint64_t beat = conditions_.step + walker.id;
    if (beat % glance_interval != 0) return true;
    Route& route = walker.route;
    const Segment leg{route.set_out_from(), waypoint(walker, 0)};
    if (leg.distance_to(walker.position) > furthest_stray * walker.radius) return false;
    if (walker.stranded()) return true;
    if (route.turn_count == 0 && !prepared_.goal_of(walker)) {
        const auto doorstep = router(walker).doorstep(walker.position, route.exit, walker.radius);
        route.end = doorstep.value_or(route.end);
        route.set_out(leg.from);
        return doorstep.has_value();
    }
    const double share = beat % strict_interval == 0 ? 1 : glance_share;
    return prepared_.walls().can_walk({walker.position, leg.to}, share * walker.radius);
}

/// In a crowd few pass through the turn itself: it is enough to be wide of it, or beyond it.
bool RouteFollower::has_rounded_turn(const WalkerState& walker) {
    const Router::Turn& turn = router(walker).turn(walker.route.turns[walker.route.turn_count - 1]);
    const Vec2 after = waypoint(walker, 1);
    const Vec2 onward = after - turn.position;
    const Vec2 offset = walker.position - turn.position;
    const double stride = conditions_.top_speed(walker) * conditions_.parameters.time_step;
    const bool is_wide = cross(onward, offset) * cross(onward, turn.corner - turn.position) <= 0;
    const bool is_beyond = dot(onward, offset) > 0 && length(offset) < 3 * walker.radius;
    return (is_wide || is_beyond || length(offset) <= stride) &&
           prepared_.walls().can_walk({walker.position, after}, 0.85 * walker.radius);
}

void RouteFollower::plan(WalkerState& walker) {
    Router::Destination destination = Router::NearestExit{};
    if (const auto goal = prepared_.goal_of(walker)) destination = *goal;
    if (walker.objective == Objective::Exit) destination = std::size_t{walker.exit};
    take_way(walker, router(walker),
             router(walker).find(walker.position, destination, walker.radius));
}

Vec2 RouteFollower::waypoint(const WalkerState& walker, int later) {
    const Route& route = walker.route;
    if (std::cmp_greater_equal(later, route.turn_count)) return route.end;
    return router(walker).turn(route.turns[route.turn_count - 1 - later]).position;
}

const Router& RouteFollower::router(const WalkerState& walker) {
    if (radius_ != walker.radius) router_ = &prepared_.router(walker.radius);
    radius_ = walker.radius;
    return *router_;
}

}  // namespace throng::crowd
