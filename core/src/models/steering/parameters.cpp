#include "models/steering/parameters.hpp"

#include "base/limits.hpp"
#include "model/common_settings.hpp"
#include "models/steering/behaviours.hpp"
#include "steering/settings.hpp"

namespace throng::steering {

const SettingTable<Parameters>& parameter_table() {
    using P = Parameters;
    // clang-format off
    static const SettingTable<P> table{
        {&P::max_speed, {
            .key = "max_speed", .label = "Top speed", .unit = "u/s", .group = "Vehicles",
            .limits = speeds, .slider = speed_slider, .level = Level::Basic,
            .help = "Vehicles with no top speed of their own go faster, and overshoot further."}},
        {&P::max_force, {
            .key = "max_force", .label = "Greatest force", .unit = "u/s²", .group = "Vehicles",
            .limits = forces, .slider = force_slider, .level = Level::Basic,
            .help = "Vehicles with no limit of their own turn and brake more sharply."}},
        {&P::response_time, {
            .key = "response_time", .label = "Response time", .unit = "s", .group = "Vehicles",
            .limits = response_times, .slider = {0.01, 2}, .scale = Scale::Logarithmic, .level = Level::Basic,
            .help = "Vehicles take longer to reach the velocity they want."}},
        {&P::cap_total_force, {
            .key = "cap_total_force", .label = "Cap the total force", .group = "Vehicles", .level = Level::Basic,
            .help = "When on, a vehicle's behaviours share the greatest force instead of having it each."}},

        {&P::field_scale, field_scale_setting("Arena")},
        {&P::width, width_setting()},
        {&P::height, height_setting()},

        {&P::count, {
            .key = "count", .label = "Vehicles", .group = "Start",
            .limits = {0, limits::listed_agents}, .slider = {1, 200}, .scale = Scale::Logarithmic,
            .effect = Effect::Placement,
            .help = "More vehicles wander the arena."}},
        {&P::time_step, time_step_setting()},
    };
    // clang-format on
    return table;
}

const std::vector<FieldSpec>& vehicle_fields() {
    // clang-format off
    static const std::vector<FieldSpec> fields{
        position_field(),
        velocity_field(),
        {.key = "name", .label = "Name", .kind = FieldKind::Name,
         .help = "What the view, the charts and other vehicles' targets call it."},
        {.key = "max_speed", .label = "Top speed", .unit = "u/s", .kind = FieldKind::Number,
         .limits = speeds, .slider = speed_slider, .help = "Its own top speed, in place of the parameter."},
        {.key = "max_force", .label = "Greatest force", .unit = "u/s²", .kind = FieldKind::Number,
         .limits = forces, .slider = force_slider, .help = "Its own greatest force, in place of the parameter."},
        {.key = "behaviours", .label = "Behaviour", .kind = FieldKind::Parts,
         .initial = static_cast<double>(Aim::Arrive),
         .help = "A list of tables, each with a `kind` and that kind's keys.", .part_kinds = behaviour_kinds()},
    };
    // clang-format on
    return fields;
}

}  // namespace throng::steering
