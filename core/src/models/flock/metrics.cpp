#include "math/mean.hpp"
#include "measure/motion.hpp"
#include "models/flock/hunt.hpp"
#include "models/flock/observation.hpp"
#include "models/flock/parameters.hpp"

namespace throng::flock {
namespace {

/// A body's width.
constexpr float touching_distance = 12;

Reading polarisation(Observation& flock) {
    return measure::polarisation(flock.boids);
}

Reading milling(Observation& flock) {
    return measure::milling(flock.boids, sight_topology(flock.conditions.parameters));
}

Reading groups(Observation& flock) {
    return static_cast<double>(flock.census.group_sizes().size());
}

Reading largest_group(Observation& flock) {
    const auto sizes = flock.census.group_sizes();
    if (sizes.empty()) return std::nullopt;
    return static_cast<double>(sizes.front()) / flock.size();
}

Reading predator_distance(Observation& flock) {
    const std::vector<Vehicle>& predators = flock.predators;
    if (predators.empty()) return std::nullopt;
    double sum = 0;
    for (const Vehicle& predator : predators) {
        const auto prey = prey_of(predator, flock.sorted.boids, flock.conditions.parameters);
        if (!prey) return std::nullopt;
        sum += length(prey->position - predator.position());
    }
    return sum / static_cast<double>(predators.size());
}

Reading distance_checks(Observation& flock) {
    return static_cast<double>(flock.sorted.grid.adjacent_pairs());
}

Reading all_pairs(Observation& flock) {
    const double count = flock.size();
    return count * count - count;
}

}  // namespace

Reading mean_speed(Observation& flock) {
    return measure::mean_speed(flock.boids);
}

Reading nearest_distance(Observation& flock) {
    if (flock.size() < 2) return std::nullopt;
    const auto nearest = flock.census.nearest_distances();
    return mean_over(flock.size(), [&](std::uint32_t boid) { return double{nearest[boid]}; });
}

Reading touching(Observation& flock) {
    if (flock.size() == 1) return 0;
    if (flock.size() == 0) return std::nullopt;
    const auto nearest = flock.census.nearest_distances();
    return mean_over(flock.size(), [&](std::uint32_t boid) {
        return nearest[boid] <= touching_distance ? 1.0 : 0.0;
    });
}

Reading mean_neighbours(Observation& flock) {
    const auto counts = flock.census.neighbour_counts();
    return mean_over(flock.size(), [&](std::uint32_t boid) { return double{counts[boid]}; });
}

const MetricTable<Observation>& metric_table() {
    constexpr Range share{0, 1};
    // clang-format off
    static const MetricTable<Observation> table{
        {polarisation, {
            .key = "polarisation", .label = "Polarisation", .range = share,
            .help = "The length of the mean unit heading: 1 when all fly the same way."}},
        {milling, {
            .key = "milling", .label = "Milling", .range = share,
            .help = "The size of the mean unit angular momentum: 1 when all circle the centre."}},
        {mean_speed, {
            .key = "mean_speed", .label = "Mean speed", .unit = "u/s",
            .help = "The mean of the boids' speeds."}},
        {nearest_distance, {
            .key = "nearest_distance", .label = "Nearest distance", .unit = "u",
            .help = "The mean distance to the nearest other boid, seen or not."}},
        {touching, {
            .key = "touching", .label = "Touching", .range = share,
            .help = "The share of boids with another within 12, a body's width."}},
        {mean_neighbours, {
            .key = "mean_neighbours", .label = "Mean neighbours", .unit = "boids",
            .help = "How many others a boid sees, on average."}},
        {groups, {
            .key = "groups", .label = "Groups",
            .help = "How many groups there are, where two boids are linked if either sees the other."}},
        {largest_group, {
            .key = "largest_group", .label = "Largest group", .range = share,
            .help = "The share of boids that are in the largest group."}},
        {distance_checks, {
            .key = "distance_checks", .label = "Distance checks", .unit = "pairs", .reference = "all_pairs",
            .help = "The ordered pairs within each boid's nine grid cells: the work in a step."}},
        {all_pairs, {
            .key = "all_pairs", .label = "All pairs", .unit = "pairs",
            .help = "N(N - 1): the work that a step would take without the grid.",
            .is_theory = true}},
        {predator_distance, {
            .key = "predator_distance", .label = "Predator to prey", .unit = "u",
            .help = "The mean distance from each predator to the boid that it is after; empty without predators."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::flock
