#include "math/mean.hpp"
#include "math/trig.hpp"
#include "models/kuramoto/observation.hpp"
#include "models/kuramoto/pacing.hpp"
#include "models/kuramoto/theory.hpp"

#include <algorithm>
#include <cmath>

namespace throng::kuramoto {
namespace {

Reading coherence(const Engine& engine) {
    return engine.size() > 0 ? Reading(std::min(1.0, length(engine.order()))) : std::nullopt;
}

Reading mean_phase(const Engine& engine) {
    return engine.size() > 0 ? Reading(full_turn * positive_turns_of(engine.order()))
                             : std::nullopt;
}

Reading critical(const Engine& engine) {
    return theory_applies(engine) ? Reading(critical_coupling(engine.parameters())) : std::nullopt;
}

Reading predicted(const Engine& engine) {
    const KuramotoParameters& parameters = engine.parameters();
    return theory_applies(engine) ? Reading(predicted_coherence(parameters, parameters.coupling))
                                  : std::nullopt;
}

Reading locked_fraction(const Engine& engine) {
    if (engine.size() == 0) return std::nullopt;
    const Pacing pacing(engine);
    return mean_over(engine.size(),
                     [&](std::uint32_t id) { return pacing.is_locked(id) ? 1.0 : 0.0; });
}

Reading local_coherence(const Engine& engine) {
    const CouplingGraph& graph = engine.graph();
    if (engine.size() == 0 || graph.topology() == Topology::All) return coherence(engine);
    const Points& directions = engine.directions();
    const Points* const on_ring = graph.topology() == Topology::Ring ? engine.heard() : nullptr;
    double total = 0;
    for (std::uint32_t id = 0; id < engine.size(); ++id) {
        Vec2 sum = directions[id];
        double members = 1;
        if (on_ring != nullptr) {
            members += ring_neighbours(engine.size(), engine.parameters().range);
            sum += (*on_ring)[id] * (members - 1);
        } else {
            for (const CouplingGraph::Link link : graph.links_of(id)) sum += directions[link.heard];
            members += static_cast<double>(graph.links_of(id).size());
        }
        total += length(sum) / members;
    }
    return std::min(1.0, total / engine.size());
}

Reading winding(const Engine& engine) {
    if (engine.graph().topology() != Topology::Ring || engine.size() == 0) return std::nullopt;
    // Each difference goes the short way round, and together they make whole turns exactly.
    std::int64_t sum = 0;
    Angle last = engine.phases().back();
    for (const Angle phase : engine.phases())
        sum += static_cast<std::int32_t>(phase - std::exchange(last, phase));
    return static_cast<double>(sum) * 0x1p-32;
}

}  // namespace

const MetricTable<const Engine>& metric_table() {
    constexpr Range share{0, 1};
    // clang-format off
    static const MetricTable<const Engine> table{
        {coherence, {
            .key = "coherence", .label = "Coherence", .range = share, .reference = "predicted_coherence",
            .help = "r, the length of the mean of e^(i phase): 1 when all are in step."}},
        {mean_phase, {
            .key = "mean_phase", .label = "Mean phase", .unit = "rad",
            .help = "psi, the angle of that mean, from 0 to 2 pi.",
            .is_angle = true}},
        {critical, {
            .key = "critical_coupling", .label = "Critical coupling", .unit = "rad/s",
            .help = "The coupling above which they start to lock, where the theory applies.",
            .is_theory = true}},
        {predicted, {
            .key = "predicted_coherence", .label = "Predicted", .range = share,
            .help = "The coherence at which very many would settle, where the theory applies.",
            .is_theory = true}},
        {locked_fraction, {
            .key = "locked_fraction", .label = "Locked", .range = share,
            .help = "The share in the largest group that keeps one pace: pulled hard enough to hold it, and not slipping from it."}},
        {local_coherence, {
            .key = "local_coherence", .label = "Local coherence", .range = share,
            .help = "The coherence of an oscillator and those it hears, on average."}},
        {winding, {
            .key = "winding", .label = "Winding", .unit = "turns",
            .help = "On a ring, how many turns the phase makes in going once round."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::kuramoto
