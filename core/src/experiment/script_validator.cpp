#include "experiment/script_validator.hpp"

#include "base/copy_on_write.hpp"
#include "experiment/change_check.hpp"
#include "model/common_settings.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <bit>

namespace throng {

ScriptValidator::ScriptValidator(Start start) : start_(std::move(start)) {
    if (!model().list_agents) return;
    const ListedAgents listed = model().list_agents(start_);
    agents_.assign(listed.begin(), listed.end());
    for (AgentId id = 0; id < agents_.size(); ++id) enrol(id);
}

bool ScriptValidator::exists(double id) const {
    return id < static_cast<double>(agents_.size()) && agents_[static_cast<std::size_t>(id)];
}

std::optional<std::string> ScriptValidator::name_of(AgentId id) const {
    const auto& agent = agents_[id];
    for (std::size_t field = 0; agent && field < agent->size(); ++field) {
        if (model().agent_fields[field].kind == FieldKind::Name)
            return given<std::string>((*agent)[field]);
    }
    return std::nullopt;
}

void ScriptValidator::enrol(AgentId id) {
    if (const auto name = name_of(id)) ids_by_name_.try_emplace(*name, id);
}

void ScriptValidator::resolve(const FieldSpec& field, FieldValue& value) const {
    for_each_leaf(field, value, [&](const FieldSpec& leaf, FieldValue& target) {
        const auto name = given<std::string>(target);
        if (!name || !may_name_an_agent(leaf)) return;
        if (const auto found = ids_by_name_.find(*name); found != ids_by_name_.end()) {
            target = static_cast<double>(found->second);
            return;
        }
        Names known{pointer_word};
        for (const auto& [other, id] : ids_by_name_) {
            if (known.size() < 12 || is_near_miss(*name, other)) known.emplace_back(other);
        }
        throw InputError(Cause::Unknown,
                         leaf.key + " = " + in_quotes(*name) + ": no " + model().agent_noun +
                             " has that name" + suggestion(*name, known),
                         {.key = leaf.key});
    });
}

void ScriptValidator::resolve(ListedAgent& agent) const {
    for (std::size_t field = 0; field < agent.size(); ++field)
        resolve(model().agent_fields[field], agent[field]);
}

void ScriptValidator::resolve(Change& change) const {
    if (auto* const add = std::get_if<AddAgent>(&change)) resolve(add->fields);
    if (auto* const edit = std::get_if<ChangeAgent>(&change))
        resolve(model().agent_fields[edit->field], edit->value);
}

void ScriptValidator::check_agent(AgentId id) const {
    const std::string& noun = model().agent_noun;
    if (const auto name = name_of(id)) {
        const auto refusal = [&](Cause cause, const std::string& problem) {
            return InputError(cause, "name = " + in_quotes(*name) + ": " + problem,
                              {.key = "name"});
        };
        if (trimmed(*name).empty() || parse_number(*name) || canonical(*name) == pointer_word)
            throw refusal(Cause::BadValue, "a name cannot be blank, a number or \"pointer\"");
        if (const AgentId first = ids_by_name_.at(*name); first != id)
            throw refusal(Cause::Conflict,
                          noun + ' ' + std::to_string(first) + " already has that name");
    }
    const auto check = [&](const FieldSpec& field, const FieldValue& value) {
        const auto other = given<double>(value);
        if (!may_name_an_agent(field) || !other || (*other != id && exists(*other))) return;
        throw InputError(
            *other == id ? Cause::Conflict : Cause::Unknown,
            field.key + " = " + exact(*other) + ": " +
                (*other == id ? "this is the " + noun + "'s own id, and it must be another's"
                              : "there is no " + noun + " with that id; they run from 0 to " +
                                    std::to_string(agents_.size() - 1)),
            {.key = field.key});
    };
    if (const auto& agent = agents_[id])
        for_each_leaf(std::span(model().agent_fields), *agent, check);
}

void ScriptValidator::forget_absent_targets(ListedAgent& agent) const {
    forget_absent(model().agent_fields, agent, [this](AgentId id) { return exists(id); });
}

Start ScriptValidator::start() const {
    Start start = start_;
    if (scene_) start.scene = scene_;
    return start;
}

void ScriptValidator::apply(const Change& change) {
    check_change(model(), change);
    if (const auto* const drawing = std::get_if<EditScene>(&change)) {
        if (!scene_) scene_ = std::make_shared<Scene>(*scene_of(start_));
        unshared(scene_).apply(*drawing);
    } else if (const auto* const add = std::get_if<AddAgent>(&change)) {
        const auto id = static_cast<AgentId>(agents_.size());
        edited_ = true;
        agents_.emplace_back(add->fields);
        enrol(id);
        check_agent(id);
    } else if (const auto* const edit = std::get_if<ChangeAgent>(&change)) {
        change_agent(edit->agent, edit);
    } else if (const auto* const remove = std::get_if<RemoveAgent>(&change)) {
        change_agent(remove->agent, nullptr);
    }
}

void ScriptValidator::change_agent(AgentId id, const ChangeAgent* edit) {
    const bool may_exist =
        model().list_agents ? exists(id)
                            : model().has_turnover ||
                                  id < start_.parameters[index_of(count_key, model().parameters)];
    if (!may_exist) {
        throw InputError(Cause::Unknown, "there is no " + model().agent_noun + ' ' +
                                             std::to_string(id) + " by then");
    }
    if (!model().list_agents) return;
    edited_ = true;
    if (const auto name = name_of(id)) ids_by_name_.erase(*name);
    std::optional<ListedAgent>& agent = agents_[id];
    if (edit == nullptr || !agent) {
        agent.reset();
        return;
    }
    forget_absent_targets(*agent);
    (*agent)[edit->field] = edit->value;
    enrol(id);
    check_agent(id);
}

std::shared_ptr<const ListedAgents> ScriptValidator::edited() const {
    if (!edited_) return nullptr;
    auto listed = std::make_shared<ListedAgents>();
    std::vector<double> new_ids;
    for (const auto& agent : agents_) {
        new_ids.push_back(static_cast<double>(listed->size()));
        if (agent) listed->push_back(*agent);
    }
    const auto renumber = [&](const FieldSpec& field, FieldValue& value) {
        const auto other = given<double>(value);
        if (other && may_name_an_agent(field)) value = new_ids[static_cast<std::size_t>(*other)];
    };
    for (ListedAgent& agent : *listed) {
        forget_absent_targets(agent);
        for_each_leaf(std::span(model().agent_fields), agent, renumber);
    }
    return listed;
}

Start as_left(const Script& script, Step step) {
    ScriptValidator validator(script.start);
    Values parameters = script.start.parameters;
    for (const Event& event : script.events) {
        if (event.step > step) break;
        if (const auto* const set = std::get_if<SetParameter>(&event.change))
            parameters[set->parameter] = set->value;
        validator.apply(event.change);
    }
    Start start = validator.start();
    start.parameters = std::move(parameters);
    if (auto edited = validator.edited()) start.agents = std::move(edited);
    return start;
}

std::optional<FaultyEvent> first_faulty_event(const Start& start, std::span<const Event> events) {
    const auto edits_scene = [](const Event& event) {
        return std::holds_alternative<EditScene>(event.change);
    };
    const auto all_edits = static_cast<std::size_t>(std::ranges::count_if(events, edits_scene));
    // Trying a scene takes as long as starting a run. After the first few edits it is done ever
    // less often, and then for the scene that the run starts in and the one that it ends in.
    std::size_t edits = 0;
    ScriptValidator validator(start);
    for (std::size_t place = 0; place < events.size(); ++place) {
        try {
            validator.apply(events[place].change);
            if (!edits_scene(events[place]) || !start.model->check) continue;
            const bool ends_start = events[place].step == 0 &&
                                    (place + 1 == events.size() || events[place + 1].step > 0);
            ++edits;
            if (edits <= 32 || std::has_single_bit(edits) || edits == all_edits || ends_start)
                start.model->check(validator.start());
        } catch (const InputError& error) {
            return FaultyEvent{place, error};
        }
    }
    return std::nullopt;
}

void check_script(const Script& script) {
    const Model& model = script.model();
    for (SettingId id = 0; id < model.parameters.size(); ++id)
        require_allowed(model.parameters[id], script.start.parameters.at(id));
    if (model.check) model.check(script.start);
    if (const auto fault = first_faulty_event(script.start, script.events)) {
        throw fault->error.after("the event at step " +
                                 std::to_string(script.events[fault->event].step) + ": ");
    }
}

}  // namespace throng
