#include "models/crowd/parameters.hpp"

#include "base/limits.hpp"
#include "model/common_settings.hpp"
#include "scene/scene.hpp"

namespace throng::crowd {

const SettingTable<Parameters>& parameter_table() {
    using P = Parameters;
    constexpr Range horizons{0.01, 100};
    // clang-format off
    static const SettingTable<P> table{
        {&P::max_speed, {
            .key = "max_speed", .label = "Top speed", .unit = "m/s", .group = "Walkers",
            .limits = speeds, .slider = {0, 4}, .level = Level::Basic,
            .help = "Walkers with no top speed of their own go faster."}},
        {&P::time_horizon, {
            .key = "time_horizon", .label = "Time horizon", .unit = "s", .group = "Walkers",
            .limits = horizons, .slider = {0.1, 10}, .scale = Scale::Logarithmic, .level = Level::Basic,
            .help = "Walkers give way to each other sooner, and have less freedom in a crowd."}},
        {&P::obstacle_time_horizon, {
            .key = "obstacle_time_horizon", .label = "Horizon for walls", .unit = "s", .group = "Walkers",
            .limits = horizons, .slider = {0.1, 10}, .scale = Scale::Logarithmic,
            .help = "Walkers slow down sooner as they come to a wall."}},
        {&P::perception_radius, {
            .key = "perception_radius", .label = "Perception radius", .unit = "m", .group = "Walkers",
            .limits = {0.01, 1000}, .slider = {0.5, 10},
            .help = "Walkers notice others further away."}},
        {&P::max_neighbours, {
            .key = "max_neighbours", .label = "Neighbours heeded", .group = "Walkers",
            .limits = {0, most_neighbours}, .slider = {0, 20},
            .help = "Each walker avoids more of the nearest others, which is safer and slower."}},
        {&P::jitter, {
            .key = "jitter", .label = "Jitter", .unit = "× top", .group = "Walkers",
            .limits = {0, 1}, .slider = {0, 0.5},
            .help = "A larger random nudge breaks stand-offs sooner."}},
        {&P::routing, {
            .key = "routing", .label = "Find a way round walls", .group = "Walkers",
            .help = "When on, walkers take the shortest way round walls; when off, they head straight on."}},
        {&P::radius, {
            .key = "radius", .label = "Radius", .unit = "m", .group = "Walkers",
            .limits = radii, .slider = {0.1, 0.5}, .level = Level::Basic, .effect = Effect::Restart,
            .help = "Walkers with no radius of their own are wider."}},
        {&P::layout, {
            .key = "layout", .label = "Layout", .group = "Start",
            .options = {{"ring", "Ring"}, {"door", "Door"}, {"corridor", "Corridor"},
                        {"four_streams", "Four streams"}, {"empty", "Empty"}},
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "The scene that is made when the experiment has none of its own."}},
        {&P::count, {
            .key = "count", .label = "Walkers", .group = "Start",
            .limits = {0, limits::agents}, .slider = {1, 2000}, .scale = Scale::Logarithmic,
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "More walkers start on the ring, before the door, or about the floor."}},
        {&P::ring_radius, {
            .key = "ring_radius", .label = "Ring's radius", .unit = "m", .group = "Start",
            .limits = {0.1, 50'000}, .slider = {2, 40}, .level = Level::Basic, .effect = Effect::Placement,
            .help = "The ring is wider."}},
        {&P::door_width, {
            .key = "door_width", .label = "Door's width", .unit = "m", .group = "Start",
            .limits = {0.01, 100}, .slider = {0.4, 4}, .level = Level::Basic, .effect = Effect::Placement,
            .help = "The door lets more through."}},
        {&P::rate, {
            .key = "rate", .label = "Rate of each stream", .unit = "1/s", .group = "Start",
            .limits = Traffic::rates, .slider = {0, 10}, .level = Level::Basic, .effect = Effect::Placement,
            .help = "More walkers come from each end of the corridor or the crossing."}},
        {&P::time_step, time_step_setting()},
    };
    // clang-format on
    return table;
}

std::vector<FieldSpec> walker_fields() {
    constexpr Range anywhere{-limits::coordinate, limits::coordinate};
    constexpr Range either_way{-speeds.high, speeds.high};
    // clang-format off
    return {
        {.key = "position", .label = "Position", .unit = "m", .limits = anywhere, .required = true,
         .help = "Where it is, at least its radius from every wall."},
        {.key = "velocity", .label = "Velocity", .unit = "m/s", .limits = either_way,
         .slider = {-4, 4}, .help = "At rest if not given."},
        {.key = "goal", .label = "Goal", .unit = "m", .limits = anywhere,
         .help = "Where it is going. With no goal or preferred velocity it takes the nearest exit, or else stays.",
         .has_grip = true},
        {.key = "preferred_velocity", .label = "Preferred", .unit = "m/s", .limits = either_way,
         .slider = {-4, 4}, .help = "A velocity that it always wants, in place of a goal."},
        {.key = "radius", .label = "Radius", .unit = "m", .kind = FieldKind::Number,
         .limits = radii, .slider = {0.1, 0.5},
         .help = "Its own radius, in place of the parameter."},
        {.key = "max_speed", .label = "Top speed", .unit = "m/s", .kind = FieldKind::Number,
         .limits = speeds, .slider = {0, 4},
         .help = "Its own top speed, in place of the parameter."},
        {.key = "group", .label = "Group", .kind = FieldKind::Whole,
         .limits = {0, Traffic::highest_group}, .slider = {0, 5},
         .help = "A whole number that gives its colour, and its side in `lane_order`; 0 if not given."},
    };
    // clang-format on
}

}  // namespace throng::crowd
