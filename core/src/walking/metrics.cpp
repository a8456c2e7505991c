#include "math/mean.hpp"
#include "measure/crowding.hpp"
#include "measure/densities.hpp"
#include "walking/observation.hpp"

#include <algorithm>

namespace throng::walking {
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
    return static_cast<double>(engine.out()) +
           static_cast<double>(std::ranges::count_if(
               engine.walkers(),
               [&](const WalkerState& walker) { return engine.has_arrived(walker); }));
}

Reading out(const Engine& engine) {
    return static_cast<double>(engine.out());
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

Reading evacuation_time(const Engine& engine) {
    if (engine.out() == 0 || engine.prepared().is_fed() ||
        !std::ranges::all_of(engine.walkers(), &WalkerState::is_fixed))
        return std::nullopt;
    return engine.departures()[engine.out() - 1].seconds;
}

Reading mean_exit_time(const Engine& engine) {
    return engine.out() > 0 ? Reading(engine.mean_seconds_to_leave()) : std::nullopt;
}

Reading steady_flow(const Engine& engine) {
    return engine.counters().steady_flow();
}

template <std::uint32_t Number>
MetricTable<const Engine>::Row out_by_exit() {
    const auto read = [](const Engine& engine) -> Reading {
        if (Number >= engine.prepared().scene().next_id(FeatureKind::Exit).number)
            return std::nullopt;
        return static_cast<double>(engine.out_by(Number));
    };
    const std::string number = std::to_string(Number);
    return {read,
            {.key = "out_" + number,
             .label = "Out by exit " + number,
             .help = "How many have left by exit " + number + "; empty if there is none.",
             .is_total = true,
             .since_format = 2}};
}

template <bool IsVoronoi, Reading measure::InArea::* Figure>
Reading in_areas(const Engine& engine) {
    const std::vector<Geometry> areas =
        engine.prepared().scene().geometries(FeatureKind::MeasuringArea);
    if (areas.empty()) return std::nullopt;
    std::vector<Vec2> places;
    std::vector<double> speeds;
    for (const std::uint32_t place : engine.places_by_id()) {
        places.push_back(engine.walkers()[place].position);
        speeds.push_back(length(engine.walkers()[place].velocity.vec()));
    }
    return (IsVoronoi ? measure::by_voronoi_cells(places, speeds, areas, engine.prepared().floor())
                      : measure::by_counting(places, speeds, areas)).*
           Figure;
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
            .help = "How many are within a radius of their goal, at rest round one that they share, or out by an exit.",
            .is_total = true}},
        {jammed, {
            .key = "jammed", .label = "Jammed",
            .help = "How many had no safe velocity in the last step or, of pedestrians, have been held up for 2 s."}},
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
            .help = "How many have left by an exit.", .is_total = true}},
        {crossings, {
            .key = "crossings", .label = "Crossings",
            .help = "How many have crossed the counting lines, each walker once at each line; empty without a line.",
            .is_total = true}},
        {stranded, {
            .key = "stranded", .label = "Stranded",
            .help = "How many have no way to their goal or exit."}},
        {evacuation_time, {
            .key = "evacuation_time", .label = "Evacuation time", .unit = "s",
            .help = "When the last left by an exit; empty until all who can move are out.", .since_format = 2}},
        {mean_exit_time, {
            .key = "mean_exit_time", .label = "Mean time of leaving", .unit = "s",
            .help = "The mean of the times at which those who are out left.", .is_total = true, .since_format = 2}},
        {steady_flow, {
            .key = "steady_flow", .label = "Steady flow", .unit = "a second",
            .help = "Crossings in a second, between the tenth and the ninetieth per cent of all so far; empty until there are ten.",
            .since_format = 2}},
        {in_areas<false, &measure::InArea::density>, {
            .key = "density", .label = "Density", .unit = "per m²",
            .help = "Walkers in the measuring areas, over their area; empty without one.", .since_format = 2}},
        {in_areas<false, &measure::InArea::speed>, {
            .key = "area_speed", .label = "Speed in the area", .unit = "m/s",
            .help = "The mean speed of those in the measuring areas.", .since_format = 2}},
        {in_areas<true, &measure::InArea::density>, {
            .key = "voronoi_density", .label = "Voronoi density", .unit = "per m²",
            .help = "The same as `density`, with each walker spread over its Voronoi cell; empty without a room.",
            .since_format = 2}},
        {in_areas<true, &measure::InArea::speed>, {
            .key = "voronoi_speed", .label = "Voronoi speed", .unit = "m/s",
            .help = "The mean over the measuring areas of the speed of the walker whose cell each point is in.",
            .since_format = 2}},
        out_by_exit<0>(), out_by_exit<1>(), out_by_exit<2>(), out_by_exit<3>(),
        out_by_exit<4>(), out_by_exit<5>(), out_by_exit<6>(), out_by_exit<7>(),
    };
    // clang-format on
    return table;
}

}  // namespace throng::walking
