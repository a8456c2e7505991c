#include "experiment/script.hpp"

#include "text/spelling.hpp"

namespace throng {

bool changes_the_same(const Change& a, const Change& b) {
    if (a.index() != b.index()) return false;
    if (const auto* const set = std::get_if<SetParameter>(&a))
        return set->parameter == std::get<SetParameter>(b).parameter;
    if (const auto* const edit = std::get_if<ChangeAgent>(&a)) {
        return edit->agent == std::get<ChangeAgent>(b).agent &&
               edit->field == std::get<ChangeAgent>(b).field;
    }
    return std::holds_alternative<MovePointer>(a);
}

bool sets(const Event& event, SettingId parameter) {
    const auto* const set = std::get_if<SetParameter>(&event.change);
    return set != nullptr && set->parameter == parameter;
}

void hold_constant(Script& script, SettingId parameter) {
    std::erase_if(script.events, [&](const Event& event) { return sets(event, parameter); });
}

void use_listed_agents(Start& start, std::shared_ptr<const ListedAgents> agents) {
    start.agents = std::move(agents);
    const auto count = find_name("count", keys_of(start.model->parameters));
    if (count && start.agents) start.parameters[*count] = static_cast<double>(start.agents->size());
}

}  // namespace throng
