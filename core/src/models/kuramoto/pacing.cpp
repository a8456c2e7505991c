#include "models/kuramoto/pacing.hpp"

#include "math/mean.hpp"

#include <algorithm>

namespace throng::kuramoto {

Pacing::Pacing(const Engine& engine)
    : engine_(engine), heard_(engine.heard()), gain_(engine.gain()) {
    const double coupling = std::abs(engine.parameters().coupling);
    const Drift* const drift = engine.drift();
    // The pull takes about 1 / coupling to act, and a shorter window would show only noise.
    if (drift != nullptr && drift->window_seconds() * coupling >= 2) drift_ = drift;
    leeway_ = slack + (drift_ != nullptr
                           ? std::numbers::pi / drift_->window_seconds()
                           : coupling / 4 + engine.parameters().noise * std::sqrt(coupling));
    find_common_rate();
}

double Pacing::mean_rate(std::uint32_t id) const {
    return drift_ != nullptr ? drift_->mean_rate(id, engine_.oscillators()) : rate(id);
}

Range Pacing::lockable_rates(std::uint32_t id) const {
    const double own = engine_.frequencies()[id];
    const double reach = strongest_pull(id) + slack;
    return {std::max(own - reach, mean_rate(id) - leeway_),
            std::min(own + reach, mean_rate(id) + leeway_)};
}

void Pacing::find_common_rate() {
    // An even sample finds it as well as a million would.
    constexpr std::uint32_t most_asked = 4096;
    const std::uint32_t stride = (engine_.size() + most_asked - 1) / most_asked;

    // First, the rate at which most could be locked.
    std::vector<std::pair<double, int>> ends;
    for (std::uint32_t id = 0; id < engine_.size(); id += stride) {
        const Range rates = lockable_rates(id);
        if (rates.low <= rates.high) ends.insert(ends.end(), {{rates.low, -1}, {rates.high, 1}});
    }
    std::ranges::sort(ends);

    int open = 0;
    int most = 0;
    for (const auto& [place, closing] : ends) {
        open -= closing;
        if (open > most) common_rate_ = place;
        most = std::max(most, open);
    }
    has_group_ = most >= (engine_.size() > 1 ? 2 : 1) && engine_.parameters().coupling != 0;
    if (!has_group_) {
        common_rate_ =
            mean_over(engine_.size(), [&](std::uint32_t id) { return rate(id); }).value_or(0);
        return;
    }

    // Then the rate that they do keep, which the few that drift among them cannot shift.
    std::vector<double> kept;
    for (std::uint32_t id = 0; id < engine_.size(); id += stride) {
        if (lockable_rates(id).contains(common_rate_)) kept.push_back(mean_rate(id));
    }
    std::ranges::sort(kept);
    common_rate_ = (kept[(kept.size() - 1) / 2] + kept[kept.size() / 2]) / 2;
}

}  // namespace throng::kuramoto
