#include "models/crowd/parameters.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng::crowd {
namespace {

using walking::Patient;
using Found = std::optional<Finding>;

constexpr CrowdParameters healthy;

Found stalled(const Patient& crowd) {
    if (headway_of(crowd.engine).value_or(1) > 0.04) return {};
    if (Found found = lost(crowd)) return found;
    Parameters cure = parameter_table().read(crowd.start.parameters);
    Finding finding;
    if (cure.time_horizon > 2 * healthy.time_horizon) {
        finding.reason = "Looking " + rounded(cure.time_horizon) +
                         " s ahead, each gives way so early that nobody goes first, and they hold "
                         "each other in place.";
        finding.needs_restart = true;
        cure.time_horizon = healthy.time_horizon;
    } else if (cure.jitter < healthy.jitter) {
        finding.reason =
            "Each is waiting for the others, and with so little jitter nothing breaks the tie.";
        cure.jitter = healthy.jitter;
    } else {
        return {};
    }
    finding.cure = parameter_table().values_of(cure);
    return finding;
}

Found jammed(const Patient& crowd) {
    // In the open, a knot turns and comes undone by itself.
    if (crowd.engine.prepared().walls().empty()) return {};
    const auto walkers = crowd.engine.walkers();
    const auto stuck = std::ranges::count_if(walkers, &walking::WalkerState::jammed);
    if (walkers.size() < 20 || 4 * stuck < std::ssize(walkers) ||
        headway_of(crowd.engine).value_or(1) > 0.3)
        return {};
    Finding finding = crush(crowd);
    finding.reason += " Many have no safe velocity, and can only shove.";
    return finding;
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
