#include "math/mean.hpp"
#include "measure/crowding.hpp"
#include "models/crowd/observation.hpp"

#include <algorithm>

namespace throng::crowd {
namespace {

template <class Test>
Reading how_many(const Engine& engine, const Test& test) {
    return static_cast<double>(std::ranges::count_if(engine.walkers(), test));
}

std::vector<measure::Body> bodies_of(const Engine& engine) {
    std::vector<measure::Body> bodies;
    bodies.reserve(engine.walkers().size());
    for (const WalkerState& walker : engine.walkers())
        bodies.push_back({walker.position, walker.radius, walker.desire.vec(), walker.group});
    return bodies;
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
    return measure::max_overlap(bodies_of(engine));
}

Reading wall_overlap(const Engine& engine) {
    return measure::wall_overlap(bodies_of(engine), engine.prepared().walls());
}

Reading flow(const Engine& engine) {
    return engine.counters().tallies().empty() ? std::nullopt : Reading(engine.counters().flow());
}

Reading crossings(const Engine& engine) {
    if (engine.counters().tallies().empty()) return std::nullopt;
    return static_cast<double>(engine.counters().total());
}

Reading lane_order(const Engine& engine) {
    return measure::lane_order(bodies_of(engine));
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
