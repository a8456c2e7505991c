#include "experiment/variants.hpp"

#include <algorithm>

namespace throng {

bool has_one_model(std::span<const Variant> comparison) {
    return std::ranges::all_of(comparison, [&](const Variant& variant) {
        return variant.script.model() == comparison.front().script.model();
    });
}

std::vector<SharedEvent> shared_events(std::span<const Variant> comparison) {
    using Rest = std::span<const Event>;
    std::vector<Rest> rests;
    for (const Variant& variant : comparison) rests.emplace_back(variant.script.events);

    // Parameters go first, because that is where the runs differ: what follows may be shared.
    const auto turn_of = [](Rest rest) {
        return rest.empty() ? std::pair(std::numeric_limits<Step>::max(), true)
                            : std::pair(rest.front().step,
                                        !std::holds_alternative<SetParameter>(rest.front().change));
    };
    const bool may_share = has_one_model(comparison);
    std::vector<SharedEvent> events;
    while (true) {
        const auto first = std::ranges::min_element(rests, {}, turn_of);
        if (first->empty()) return events;
        const Event& event = first->front();
        if (may_share && std::ranges::all_of(rests, [&](Rest rest) {
                return !rest.empty() && rest.front() == event;
            })) {
            events.push_back({&event});
            for (Rest& rest : rests) rest = rest.subspan(1);
        } else {
            events.push_back({&event, first - rests.begin()});
            *first = first->subspan(1);
        }
    }
}

}  // namespace throng
