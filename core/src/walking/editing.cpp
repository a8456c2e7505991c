#include "walking/editing.hpp"

#include "walking/parameters.hpp"

namespace throng::walking {

ListedAgent fields_of(const WalkerState& walker, const Engine& engine) {
    ListedAgent fields{walker.position,
                       walker.velocity.vec(),
                       {},
                       {},
                       walker.radius,
                       engine.conditions().top_speed(walker),
                       static_cast<double>(walker.group),
                       {}};
    if (walker.delay > 0) fields[Delay] = double{walker.delay};
    if (walker.objective == Objective::Velocity) {
        fields[PreferredVelocity] = walker.goal;
    } else if (walker.objective != Objective::Circling) {
        const bool has_route =
            walker.route.state != Route::State::Unplanned || walker.route.turn_count > 0;
        fields[Goal] = engine.prepared().goal_of(walker).value_or(has_route ? walker.route.end
                                                                            : walker.position);
    }
    return fields;
}

WalkerState with_field(WalkerState walker, std::size_t field, const FieldValue& value,
                       const Engine& engine) {
    const std::optional<Vec2> point = given<Vec2>(value);
    const std::optional<double> number = given<double>(value);
    const PreparedScene& scene = engine.prepared();
    const Walls& solid = walker.is_fixed() ? scene.walls() : scene.barriers();
    const auto with_room = [&](Vec2 place, const Walls& walls) {
        return walls.nearest_room(place, walker.radius).value_or(place);
    };
    switch (static_cast<WalkerField>(field)) {
        case Velocity: walker.velocity = FloatVec::of(point.value_or(Vec2{})); return walker;
        case MaxSpeed: walker.own_speed = static_cast<float>(number.value_or(-1)); return walker;
        case Group:
            walker.group = static_cast<std::uint16_t>(number.value_or(0));
            walker.has_own_group = true;
            return walker;
        case Delay: walker.delay = static_cast<float>(number.value_or(0)); return walker;
        case Position: walker.position = with_room(point.value_or(Vec2{}), solid); break;
        case Radius:
            walker.radius = number.value_or(engine.parameters().radius);
            walker.position = with_room(walker.position, solid);
            if (walker.objective == Objective::Goal || walker.objective == Objective::NearestExit)
                walker.goal = scene.standing_room(walker.goal, walker.radius);
            break;
        case Goal:
        case PreferredVelocity:
            walker.objective = Objective::NearestExit;
            walker.goal = walker.position;
            walker.home = {};
            walker.waypoints_left = 0;
            if (!point) break;
            walker.objective = field == Goal ? Objective::Goal : Objective::Velocity;
            walker.goal = field == Goal ? with_room(*point, scene.walls()) : *point;
    }
    walker.route = {};
    walker.headway = {};
    return walker;
}

}  // namespace throng::walking
