#include "math/mean.hpp"
#include "models/steering/observation.hpp"

namespace throng::steering {
namespace {

Reading mean_speed(const Fleet& fleet) {
    return mean_over(fleet.members(),
                     [](const Member& member) { return length(member.vehicle.velocity()); });
}

Reading mean_target_distance(const Fleet& fleet) {
    std::vector<double> distances;
    for (const Member& member : fleet.members()) {
        if (const auto distance = fleet.target_distance(member)) distances.push_back(*distance);
    }
    return mean_over(distances);
}

}  // namespace

const MetricTable<const Fleet>& metric_table() {
    // clang-format off
    static const MetricTable<const Fleet> table{
        {mean_speed, {
            .key = "mean_speed", .label = "Mean speed", .unit = "u/s",
            .help = "The mean of the vehicles' speeds."}},
        {mean_target_distance, {
            .key = "mean_target_distance", .label = "Mean distance to target", .unit = "u",
            .help = "The mean over the vehicles that have a target; empty if none has."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::steering
