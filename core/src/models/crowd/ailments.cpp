#include "models/crowd/observation.hpp"
#include "models/crowd/parameters.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng::crowd {
namespace {

using Found = std::optional<Finding>;

constexpr CrowdParameters healthy;

/// How fast those who are on their way are getting there, as a share of how fast they would like.
std::optional<double> headway(const Engine& engine) {
    double made = 0;
    double wanted = 0;
    for (const WalkerState& walker : engine.walkers()) {
        if (engine.has_arrived(walker)) continue;
        made += dot(walker.velocity.vec(), unit(walker.desire.vec()));
        wanted += length(walker.desire.vec());
    }
    return wanted > 0 ? std::optional(made / wanted) : std::nullopt;
}

Found stalled(const Patient& crowd) {
    if (headway(crowd.engine).value_or(1) > 0.04) return {};
    Parameters cure = parameter_table().read(crowd.start.parameters);
    Finding finding;
    if (!cure.routing && !crowd.engine.prepared().walls().empty()) {
        finding.reason =
            "They head straight for their goals, and stand against the wall between. Avoiding a "
            "wall is not finding a way round it.";
        cure.routing = true;
    } else if (cure.time_horizon > 2 * healthy.time_horizon) {
        finding.reason = "Looking " + rounded(cure.time_horizon) +
                         " s ahead, each gives way so early that nobody goes first, and they hold "
                         "each other in place.";
        finding.needs_restart = true;
        cure.time_horizon = healthy.time_horizon;
    } else if (cure.jitter < healthy.jitter) {
        finding.reason =
            "Each is waiting for the others, and with so little jitter nothing breaks the tie.";
        cure.jitter = healthy.jitter;
    }
    finding.cure = parameter_table().values_of(cure);
    return finding;
}

Found jammed(const Patient& crowd) {
    // In the open, a knot turns and comes undone by itself.
    if (crowd.engine.prepared().walls().empty()) return {};
    const auto walkers = crowd.engine.walkers();
    const auto stuck = std::ranges::count_if(walkers, &WalkerState::jammed);
    if (walkers.size() < 20 || 4 * stuck < std::ssize(walkers) ||
        headway(crowd.engine).value_or(1) > 0.3)
        return {};
    Parameters cure = parameter_table().read(crowd.start.parameters);
    const bool is_laid_out = !crowd.start.scene && !crowd.start.agents;
    std::string cause = "There are too many for the room.";
    if (is_laid_out && cure.layout == Layout::Door) {
        cause = "A door of " + rounded(cure.door_width) +
                " m lets through far fewer than are pressing on it.";
        cure.door_width = std::max(2 * cure.door_width, 10 * cure.radius);
    } else if (is_laid_out &&
               (cure.layout == Layout::Corridor || cure.layout == Layout::FourStreams)) {
        cause = "They come faster than they can pass one another.";
        cure.rate = std::min(cure.rate / 2, 1.5);
    } else if (!why_unused(crowd.start, index_of("count", crowd.start.model->parameters))) {
        cure.count /= 2;
    }
    return Finding{cause + " Many have no safe velocity, and can only shove.",
                   parameter_table().values_of(cure)};
}

}  // namespace

const AilmentTable<const Patient>& ailment_table() {
    // clang-format off
    static const AilmentTable<const Patient> table{
        {stalled, {
            .key = "stalled", .label = "Stalled", .patience = 8,
            .help = "Those who have yet to arrive are making next to no headway."}},
        {jammed, {
            .key = "jammed", .label = "Jammed", .patience = 12,
            .help = "Among walls, a quarter or more have no safe velocity, and they crawl."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::crowd
