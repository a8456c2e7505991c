#include "model/paths.hpp"

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t most_path_records = 2048;

const Handle* find(std::span<const Handle> agents, AgentId id) {
    const auto found = std::ranges::lower_bound(agents, id, {}, &Handle::id);
    return found != agents.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

void Paths::observe(Step step, const AgentEditor& agents) {
    if (step % stride_ != 0) return;
    if (!records_.empty() && records_.back().step == step) records_.pop_back();
    // Thinning comes first, so that observing a step again changes nothing else.
    const std::size_t crowd =
        records_.empty() ? 1 : std::max<std::size_t>(1, records_.back().agents.size());
    while (records_.size() >=
           std::clamp<std::size_t>(most_segments / crowd, 3, most_path_records)) {
        stride_ *= 2;
        std::erase_if(records_, [&](const Record& record) { return record.step % stride_ != 0; });
    }
    if (step % stride_ == 0) records_.push_back({step, agents.handles()});
}

Lines Paths::lines(std::span<const Handle> now, AgentId next_id) const {
    Lines lines{.width = 2.5};
    for (std::size_t index = 0; index < records_.size(); ++index) {
        const std::span<const Handle> later =
            index + 1 < records_.size() ? records_[index + 1].agents : now;
        for (const Handle& from : records_[index].agents) {
            const Handle* const to = find(later, from.id);
            if (to == nullptr || to->placed_at != from.placed_at || to->position == from.position)
                continue;
            lines.items.push_back({Spot::at(from.position), Spot::at(to->position), 1, 1,
                                   agent_tone(from.id, next_id)});
        }
    }
    return lines;
}

Lines Paths::web(Step interval, AgentId next_id) const {
    Lines lines;
    Step due = 0;
    for (const Record& record : records_) {
        if (record.step < due) continue;
        add_sight_lines(lines, record.agents, next_id, 0.4F);
        due = (record.step / interval + 1) * interval;
    }
    return lines;
}

void add_sight_lines(Lines& lines, std::span<const Handle> agents, AgentId next_id, float opacity) {
    for (const Handle& agent : agents) {
        const Handle* const target = agent.target ? find(agents, *agent.target) : nullptr;
        if (target == nullptr) continue;
        lines.items.push_back({Spot::at(agent.position), Spot::at(target->position), opacity,
                               opacity, agent_tone(agent.id, next_id)});
    }
}

ColourMap agent_colour_map(AgentId next_id) {
    return next_id < category_count ? ColourMap::Categories : ColourMap::Cyclic;
}

float agent_tone(AgentId id, AgentId next_id) {
    if (agent_colour_map(next_id) == ColourMap::Categories)
        return category_tone(static_cast<int>(id));
    return (static_cast<float>(id) + 0.5F) / static_cast<float>(next_id);
}

Legend agent_legend(const std::string& title, AgentId next_id) {
    Legend legend{.title = title, .map = agent_colour_map(next_id)};
    for (AgentId id = 0; id < next_id; id += (next_id + 5) / 6)
        legend.marks.push_back({agent_tone(id, next_id), std::to_string(id)});
    return legend;
}

}  // namespace throng
