#include "experiment/roster.hpp"

#include "base/input_error.hpp"
#include "text/numbers.hpp"

namespace throng {

Roster::Roster(const Start& start) : model_(*start.model) {
    if (model_.list_agents == nullptr) return;
    const ListedAgents listed = model_.list_agents(start);
    agents_.assign(listed.begin(), listed.end());
}

bool Roster::exists(double id) const {
    return id < static_cast<double>(agents_.size()) && agents_[static_cast<std::size_t>(id)];
}

std::optional<std::string> Roster::objection_to(AgentId id) const {
    const std::string noun(model_.agent_noun);
    const auto& agent = agents_[id];
    for (std::size_t field = 0; agent && field < agent->size(); ++field) {
        const AgentField& declared = model_.agent_fields[field];
        const auto other = given<double>((*agent)[field]);
        if (declared.kind != FieldKind::Agent || !other || (*other != id && exists(*other)))
            continue;
        return std::string(declared.key) + " = " + exact(*other) + ": " +
               (*other == id ? "this is the " + noun + "'s own id, and it must be another's"
                             : "there is no " + noun + " with that id; they run from 0 to " +
                                   std::to_string(agents_.size() - 1));
    }
    return std::nullopt;
}

std::optional<std::string> Roster::apply(const Change& change) {
    if (const auto* const add = std::get_if<AddAgent>(&change)) {
        edited_ = true;
        agents_.emplace_back(add->fields);
        return objection_to(static_cast<AgentId>(agents_.size() - 1));
    }
    const auto* const edit = std::get_if<ChangeAgent>(&change);
    const auto* const remove = std::get_if<RemoveAgent>(&change);
    if (edit == nullptr && remove == nullptr) return std::nullopt;

    const AgentId id = edit != nullptr ? edit->agent : remove->agent;
    std::optional<ListedAgent> agent = exists(id) ? agents_[id] : std::nullopt;
    if (!agent)
        return "there is no " + std::string(model_.agent_noun) + ' ' + std::to_string(id) +
               " by then";
    edited_ = true;
    if (edit != nullptr) (*agent)[edit->field] = edit->value;
    agents_[id] = edit != nullptr ? agent : std::nullopt;
    // Naming a removed agent is refused only when it is done anew.
    const bool names_another =
        edit != nullptr && model_.agent_fields[edit->field].kind == FieldKind::Agent;
    return names_another ? objection_to(id) : std::nullopt;
}

std::shared_ptr<const ListedAgents> Roster::edited() const {
    if (!edited_) return nullptr;
    auto listed = std::make_shared<ListedAgents>();
    std::vector<FieldValue> new_ids;
    for (const auto& agent : agents_) {
        new_ids.push_back(agent ? FieldValue(static_cast<double>(listed->size())) : FieldValue());
        if (agent) listed->push_back(*agent);
    }
    for (ListedAgent& agent : *listed) {
        for (std::size_t field = 0; field < agent.size(); ++field) {
            const auto other = given<double>(agent[field]);
            if (other && model_.agent_fields[field].kind == FieldKind::Agent)
                agent[field] = new_ids[static_cast<std::size_t>(*other)];
        }
    }
    return listed;
}

void check_script(const Script& script) {
    if (script.model().check != nullptr) script.model().check(script.start);
    Roster roster(script.start);
    for (const Event& event : script.events) {
        if (const auto objection = roster.apply(event.change)) {
            throw InputError("the event at step " + std::to_string(event.step) + ": " + *objection);
        }
    }
}

}  // namespace throng
