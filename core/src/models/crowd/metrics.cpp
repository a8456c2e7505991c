#include "math/mean.hpp"
#include "models/crowd/observation.hpp"

#include <throng/spatial_index.hpp>

#include <algorithm>
#include <cmath>

namespace throng::crowd {
namespace {

/// Metres ahead and behind.
constexpr double lane_length = 2.5;

template <class Test>
Reading how_many(const Engine& engine, const Test& test) {
    return static_cast<double>(std::ranges::count_if(engine.walkers(), test));
}

SpatialIndex index_of_walkers(const Engine& engine, double cell_size) {
    std::vector<Vec2> positions;
    positions.reserve(engine.walkers().size());
    for (const WalkerState& walker : engine.walkers()) positions.push_back(walker.position);
    return SpatialIndex::grid(positions, cell_size);
}

Reading walkers(const Engine& engine) {
    return static_cast<double>(engine.walkers().size());
}

Reading arrived(const Engine& engine) {
    return engine.out() + static_cast<double>(std::ranges::count_if(
                              engine.walkers(), [&](const WalkerState& walker) {
                                  return engine.has_arrived(walker);
                              }));
}

Reading out(const Engine& engine) {
    return engine.out();
}

Reading jammed(const Engine& engine) {
    return how_many(engine, &WalkerState::jammed);
}

Reading stranded(const Engine& engine) {
    return how_many(engine, &WalkerState::stranded);
}

Reading mean_speed(const Engine& engine) {
    return mean_over(engine.walkers(),
                     [](const WalkerState& walker) { return length(walker.velocity.vec()); });
}

Reading max_overlap(const Engine& engine) {
    const auto all = engine.walkers();
    const SpatialIndex index = index_of_walkers(engine, 2 * engine.parameters().radius);
    double most = 0;
    // The larger of a pair finds the smaller.
    for (std::size_t place = 0; place < all.size() && most < 2; ++place) {
        index.for_each_neighbour(place, 2 * all[place].radius, [&](Neighbour other) {
            const double touching = all[place].radius + all[other.index].radius;
            most = std::max(most, 2 * (1 - std::sqrt(other.distance_squared) / touching));
        });
    }
    return most;
}

Reading wall_overlap(const Engine& engine) {
    const Walls& walls = engine.venue().walls();
    double most = 0;
    for (const WalkerState& walker : engine.walkers()) {
        const double gap = walls.distance_from(walker.position, walker.radius) / walker.radius;
        most = std::max(most, walls.is_free(walker.position) ? 1 - gap : 1 + gap);
    }
    return most;
}

Reading flow(const Engine& engine) {
    return engine.counters().tallies().empty() ? std::nullopt : Reading(engine.counters().flow());
}

Reading crossings(const Engine& engine) {
    if (engine.counters().tallies().empty()) return std::nullopt;
    return static_cast<double>(engine.counters().total());
}

Reading lane_order(const Engine& engine) {
    const auto all = engine.walkers();
    const bool has_groups = std::ranges::any_of(
        all, [&](const WalkerState& walker) { return walker.group != all.front().group; });
    const SpatialIndex index = index_of_walkers(engine, lane_length);
    double sum = 0;
    double counted = 0;
    for (std::size_t place = 0; place < all.size(); ++place) {
        const WalkerState& walker = all[place];
        const Vec2 ahead = walker.desire.vec() == Vec2{} ? Vec2{1, 0} : unit(walker.desire.vec());
        double balance = 0;
        double in_lane = 0;
        index.for_each_neighbour(place, lane_length + walker.radius, [&](Neighbour found) {
            const WalkerState& other = all[found.index];
            const Vec2 offset = other.position - walker.position;
            if (std::abs(cross(ahead, offset)) > walker.radius ||
                std::abs(dot(ahead, offset)) > lane_length)
                return;
            const bool same = has_groups ? other.group == walker.group
                                         : dot(other.desire.vec(), walker.desire.vec()) >= 0;
            balance += same ? 1 : -1;
            ++in_lane;
        });
        if (in_lane == 0) continue;
        sum += (balance / in_lane) * (balance / in_lane);
        ++counted;
    }
    return counted > 0 ? Reading(sum / counted) : std::nullopt;
}

}  // namespace

const MetricTable<const Engine>& metric_table() {
    // clang-format off
    static const MetricTable<const Engine> table{
        {walkers, {
            .key = "walkers", .label = "Walkers",
            .help = "How many are in the scene."}},
        {arrived, {
            .key = "arrived", .label = "Arrived",
            .help = "How many are within a radius of their goal, or are out by an exit."}},
        {jammed, {
            .key = "jammed", .label = "Jammed",
            .help = "How many had no safe velocity in the last step."}},
        {mean_speed, {
            .key = "mean_speed", .label = "Mean speed", .unit = "m/s",
            .help = "The mean of the walkers' speeds; empty if there are none."}},
        {max_overlap, {
            .key = "max_overlap", .label = "Largest overlap", .unit = "radii",
            .help = "The deepest that two walkers overlap, over the mean of their radii."}},
        {wall_overlap, {
            .key = "wall_overlap", .label = "Overlap with walls", .unit = "radii",
            .help = "The deepest that a walker is in a wall."}},
        {flow, {
            .key = "flow", .label = "Flow", .unit = "a second",
            .help = "Crossings of the counting lines in a second, over the last two seconds; empty without a line."}},
        {lane_order, {
            .key = "lane_order", .label = "Lane order", .range = Range{0, 1},
            .help = "1 if everyone in line with each walker is of one group, and lower as groups mix. With one group, the sides are those who want to go opposite ways."}},
        {out, {
            .key = "out", .label = "Out",
            .help = "How many have left by an exit."}},
        {crossings, {
            .key = "crossings", .label = "Crossings",
            .help = "How many have crossed the counting lines, each walker once at each line; empty without a line."}},
        {stranded, {
            .key = "stranded", .label = "Stranded",
            .help = "How many have no way to their goal or exit."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::crowd
