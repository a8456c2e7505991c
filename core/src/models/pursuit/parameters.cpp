#include "models/pursuit/parameters.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/trig.hpp"
#include "model/common_settings.hpp"

namespace throng::pursuit {

const SettingTable<Parameters>& parameter_table() {
    using P = Parameters;
    // clang-format off
    static const SettingTable<P> table{
        {&P::count, {
            .key = "count", .label = "Runners", .group = "Ring",
            .limits = {0, limits::listed_agents}, .slider = {2, 24},
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "The ring, which needs at least two, has more runners and longer spirals."}},
        {&P::chase_offset, {
            .key = "chase_offset", .label = "Chase ahead by", .unit = "places", .group = "Ring",
            .limits = {-1e6, 1e6}, .slider = {1, 12},
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "Each runner chases one further round the ring."}},
        {&P::ring_radius, {
            .key = "ring_radius", .label = "Radius", .unit = "u", .group = "Ring",
            .limits = {0.001, 1e6}, .slider = {50, 800},
            .level = Level::Basic, .effect = Effect::Placement,
            .help = "The runners start further from the middle."}},

        {&P::speed, {
            .key = "speed", .label = "Speed", .unit = "u/s", .group = "Running",
            .limits = speed_limits, .slider = speed_slider, .level = Level::Basic,
            .help = "Runners that have no speed of their own go faster."}},
        {&P::max_turn, {
            .key = "max_turn", .label = "Turn limit", .unit = "rad/s", .group = "Running",
            .limits = turn_limits, .slider = turn_slider, .level = Level::Basic,
            .help = "Runners that have no limit of their own turn more tightly; 0 is no limit."}},
        {&P::catch_distance, {
            .key = "catch_distance", .label = "Catch distance", .unit = "u", .group = "Running",
            .limits = {0, 1e6}, .slider = {0.01, 100}, .scale = Scale::Logarithmic,
            .help = "A runner stops further from its target; it never comes within two strides."}},

        {&P::update, {
            .key = "update", .label = "Update", .group = "Method",
            .options = {{"simultaneous", "All at once"}, {"sequential", "One at a time"}},
            .level = Level::Basic,
            .help = "Runners move all at once, or one at a time, which spoils a ring's symmetry."}},
        {&P::substeps, {
            .key = "substeps", .label = "Strides in a step", .group = "Method",
            .limits = {1, 4096}, .slider = {1, 256}, .scale = Scale::Logarithmic,
            .help = "Each step is cut into more strides, which follow the curves more closely."}},
        {&P::record_every, {
            .key = "record_every", .label = "Chase lines every", .unit = "steps", .group = "Method",
            .limits = {1, 1e6}, .slider = {1, 120}, .effect = Effect::Picture,
            .help = "The web of chase lines is drawn more sparsely."}},
        {&P::time_step, time_step_setting()},
    };
    // clang-format on
    return table;
}

std::vector<Runner> ring_of(const PursuitParameters& parameters) {
    const int count = parameters.count;
    if (count < 2)
        throw InputError(Cause::Conflict,
                         "count = " + std::to_string(count) + ": a ring needs at least two runners",
                         {.key = "count"});
    const int ahead = (parameters.chase_offset % count + count) % count;
    if (ahead == 0) {
        throw InputError(Cause::Conflict,
                         "chase_offset = " + std::to_string(parameters.chase_offset) +
                             ": in a ring of " + std::to_string(count) +
                             ", each runner would chase itself",
                         {.key = "chase_offset"});
    }
    std::vector<Runner> runners;
    runners.reserve(count);
    for (int id = 0; id < count; ++id) {
        // Half a place round, which stands a square on its side.
        runners.push_back({.position = direction_at((id + 0.5) / count) * parameters.ring_radius,
                           .target = (id + ahead) % count});
    }
    return runners;
}

}  // namespace throng::pursuit
