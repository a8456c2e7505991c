#include "models/flock/parameters.hpp"

#include "base/limits.hpp"
#include "model/common_settings.hpp"
#include "steering/settings.hpp"

namespace throng::flock {

const SettingTable<FlockParameters>& parameter_table() {
    using P = FlockParameters;
    using namespace steering;
    // clang-format off
    static const SettingTable<P> table{
        {&P::separation_weight, {
            .key = "separation_weight", .label = "Separation", .group = "Rules",
            .limits = weights, .slider = {0, 4}, .level = Level::Basic,
            .help = "Boids try harder to keep clear of those too close."}},
        {&P::alignment_weight, {
            .key = "alignment_weight", .label = "Alignment", .group = "Rules",
            .limits = weights, .slider = {0, 4}, .level = Level::Basic,
            .help = "Boids try harder to fly the way their neighbours do."}},
        {&P::cohesion_weight, {
            .key = "cohesion_weight", .label = "Cohesion", .group = "Rules",
            .limits = weights, .slider = {0, 4}, .level = Level::Basic,
            .help = "Boids try harder to reach the middle of their neighbours."}},
        {&P::separation_falloff, {
            .key = "separation_falloff", .label = "Nearer pushes harder", .group = "Rules",
            .help = "When on, a push grows as the gap shrinks, which means fewer collisions."}},
        {&P::separation_push, {
            .key = "separation_push", .label = "Push", .group = "Rules",
            .options = {{"normalised", "Normalised"}, {"raw", "Raw"}},
            .help = "A normalised push is always at full strength; a raw one grows with crowding."}},
        {&P::crowd_scale, {
            .key = "crowd_scale", .label = "Raw push scale", .unit = "u²/s", .group = "Rules",
            .limits = {0, 1e6}, .slider = {0, 12'000},
            .help = "A raw push reaches full strength with less crowding."}},
        {&P::pointer_weight, {
            .key = "pointer_weight", .label = "Seek the pointer", .group = "Rules",
            .limits = {-weights.high, weights.high}, .slider = {-4, 4},
            .help = "Boids try harder to reach the pointer; below 0 they flee it."}},

        {&P::perception_radius, {
            .key = "perception_radius", .label = "Perception radius", .unit = "u", .group = "Senses",
            .limits = distances, .slider = {0, 300}, .level = Level::Basic,
            .help = "Boids align and cohere with others further away."}},
        {&P::separation_radius, {
            .key = "separation_radius", .label = "Separation radius", .unit = "u", .group = "Senses",
            .limits = distances, .slider = {0, 150}, .level = Level::Basic,
            .help = "Boids want more room."}},
        {&P::view_angle, {
            .key = "view_angle", .label = "View angle", .unit = "°", .group = "Senses",
            .limits = {0, 360},
            .help = "The blind spot behind each boid, which hides others from all three rules, narrows."}},

        {&P::max_speed, {
            .key = "max_speed", .label = "Top speed", .unit = "u/s", .group = "Flight",
            .limits = speeds, .slider = speed_slider, .level = Level::Basic,
            .help = "Boids fly faster, and need more room to turn."}},
        {&P::max_force, {
            .key = "max_force", .label = "Greatest force", .unit = "u/s²", .group = "Flight",
            .limits = forces, .slider = force_slider,
            .help = "Boids turn and brake more sharply."}},
        {&P::response_time, {
            .key = "response_time", .label = "Response time", .unit = "s", .group = "Flight",
            .limits = response_times, .slider = {0.01, 2}, .scale = Scale::Logarithmic,
            .help = "Boids take longer to reach the velocity they want."}},
        {&P::cap_total_force, {
            .key = "cap_total_force", .label = "Cap the total force", .group = "Flight",
            .help = "When on, the rules share the greatest force instead of having it each."}},
        {&P::variation, {
            .key = "variation", .label = "Variation", .group = "Flight",
            .limits = {0, 1},
            .help = "Each boid's top speed and perception radius differ by up to this fraction."}},

        {&P::leaders, {
            .key = "leaders", .label = "Leaders", .group = "Leaders and predators",
            .limits = {0, 1000}, .slider = {0, 10},
            .help = "More boids wander, heedless of alignment and cohesion."}},
        {&P::predators, {
            .key = "predators", .label = "Predators", .group = "Leaders and predators",
            .limits = {0, 32}, .slider = {0, 8},
            .help = "More hunters pursue the boids."}},
        {&P::predator_target, {
            .key = "predator_target", .label = "They hunt", .group = "Leaders and predators",
            .options = {{"first", "The first boid"}, {"nearest", "The nearest"}},
            .help = "Predators keep after the first boid, or turn to whichever is nearest."}},
        {&P::predator_speed, {
            .key = "predator_speed", .label = "Predator's speed", .unit = "u/s", .group = "Leaders and predators",
            .limits = speeds, .slider = speed_slider,
            .help = "Predators fly faster."}},
        {&P::predator_force, {
            .key = "predator_force", .label = "Predator's force", .unit = "u/s²", .group = "Leaders and predators",
            .limits = forces, .slider = force_slider,
            .help = "Predators turn more sharply."}},
        {&P::predator_wander, {
            .key = "predator_wander", .label = "Predator's wander", .group = "Leaders and predators",
            .limits = weights, .slider = {0, 4},
            .help = "Predators stray more from the chase."}},
        {&P::flee_weight, {
            .key = "flee_weight", .label = "Flee predators", .group = "Leaders and predators",
            .limits = weights, .slider = {0, 8},
            .help = "Boids try harder to get away from predators; at 0 they ignore them."}},
        {&P::flee_radius, {
            .key = "flee_radius", .label = "Flee radius", .unit = "u", .group = "Leaders and predators",
            .limits = distances, .slider = {0, 400},
            .help = "Boids flee predators that are further off."}},

        {&P::field_weight, {
            .key = "field_weight", .label = "Follow the current", .group = "Current",
            .limits = weights, .slider = {0, 4},
            .help = "Boids try harder to go with the flow field."}},
        {&P::field_scale, field_scale_setting("Current")},

        {&P::boundary, {
            .key = "boundary", .label = "Boundary", .group = "Arena",
            .options = {{"turn_back", "Turn back"}, {"wrap", "Wrap"}, {"torus", "Torus"}, {"open", "Open"}},
            .level = Level::Basic,
            .help = "At the edge boids turn back, wrap round blind, wrap round and see across, or fly on."}},
        {&P::boundary_weight, {
            .key = "boundary_weight", .label = "Turning back", .group = "Arena",
            .limits = weights, .slider = {0, 8},
            .help = "Boids try harder to leave the margin."}},
        {&P::margin, {
            .key = "margin", .label = "Margin", .unit = "u", .group = "Arena",
            .limits = distances, .slider = {0, 300},
            .help = "Boids start to turn back further from the edge."}},
        {&P::avoid_weight, {
            .key = "avoid_weight", .label = "Avoid obstacles", .group = "Arena",
            .limits = weights, .slider = {0, 12},
            .help = "Boids and predators try harder to steer round obstacles; at 0 they fly through."}},
        {&P::avoid_distance, {
            .key = "avoid_distance", .label = "Look ahead", .unit = "u", .group = "Arena",
            .limits = distances, .slider = {0, 300},
            .help = "Boids and predators turn aside from obstacles sooner."}},
        {&P::width, width_setting()},
        {&P::height, height_setting()},

        {&P::count, {
            .key = "count", .label = "Boids", .group = "Start",
            .limits = {0, limits::agents}, .slider = {1, 10'000}, .scale = Scale::Logarithmic,
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "More boids share the arena."}},
        {&P::start_speed, {
            .key = "start_speed", .label = "Starting speed", .unit = "× top", .group = "Start",
            .limits = {0, 1}, .effect = Effect::Placement,
            .help = "Boids set off faster."}},
        {&P::time_step, time_step_setting()},
    };
    // clang-format on
    return table;
}

double longest_step(const FlockParameters& parameters, bool has_obstacles) {
    steering::Demands on_both;
    if (parameters.boundary == Boundary::TurnBack)
        on_both.add(parameters.boundary_weight, parameters.margin);
    if (has_obstacles) on_both.add(parameters.avoid_weight, parameters.avoid_distance);

    steering::Demands on_boids = on_both;
    on_boids.add(parameters.separation_weight, parameters.separation_radius);
    on_boids.add(parameters.alignment_weight, parameters.perception_radius);
    on_boids.add(parameters.cohesion_weight, parameters.perception_radius);
    on_boids.add(std::abs(parameters.pointer_weight));
    on_boids.add(parameters.field_weight, 1 / parameters.field_scale);
    if (parameters.predators > 0) on_boids.add(parameters.flee_weight, parameters.flee_radius);
    VehicleParameters limits = predator_limits(parameters);
    on_both.add(1);
    on_both.add(parameters.predator_wander);
    const double for_predators = steering::longest_step(limits, on_both);

    limits.max_speed = parameters.max_speed;
    limits.max_force = parameters.max_force;
    const double for_boids = steering::longest_step(limits, on_boids);
    return parameters.predators > 0 ? std::min(for_boids, for_predators) : for_boids;
}

}  // namespace throng::flock
