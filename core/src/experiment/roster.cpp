#include "experiment/roster.hpp"

#include "base/copy_on_write.hpp"
#include "base/input_error.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <bit>

namespace throng {

Roster::Roster(const Start& start) : model_(*start.model), start_(start) {
    if (model_.list_agents == nullptr) return;
    const ListedAgents listed = model_.list_agents(start);
    agents_.assign(listed.begin(), listed.end());
    for (AgentId id = 0; id < agents_.size(); ++id) enrol(id);
}

bool Roster::exists(double id) const {
    return id < static_cast<double>(agents_.size()) && agents_[static_cast<std::size_t>(id)];
}

std::optional<std::string> Roster::name_of(AgentId id) const {
    const auto& agent = agents_[id];
    for (std::size_t field = 0; agent && field < agent->size(); ++field) {
        if (model_.agent_fields[field].kind == FieldKind::Name)
            return given<std::string>((*agent)[field]);
    }
    return std::nullopt;
}

void Roster::enrol(AgentId id) {
    if (const auto name = name_of(id)) ids_by_name_.try_emplace(*name, id);
}

std::optional<std::string> Roster::resolve(const FieldSpec& field, FieldValue& value) const {
    std::optional<std::string> objection;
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
        objection = std::string(leaf.key) + " = " + in_quotes(*name) + ": no " +
                    std::string(model_.agent_noun) + " has that name" + suggestion(*name, known);
    });
    return objection;
}

std::optional<std::string> Roster::resolve(ListedAgent& agent) const {
    for (std::size_t field = 0; field < agent.size(); ++field) {
        if (auto objection = resolve(model_.agent_fields[field], agent[field])) return objection;
    }
    return std::nullopt;
}

std::optional<std::string> Roster::resolve(Change& change) const {
    if (auto* const add = std::get_if<AddAgent>(&change)) return resolve(add->fields);
    if (auto* const edit = std::get_if<ChangeAgent>(&change))
        return resolve(model_.agent_fields[edit->field], edit->value);
    return std::nullopt;
}

std::optional<std::string> Roster::objection_to(AgentId id) const {
    const std::string noun(model_.agent_noun);
    if (const auto name = name_of(id)) {
        const std::string given_as = "name = " + in_quotes(*name) + ": ";
        if (trimmed(*name).empty() || parse_number(*name) || canonical(*name) == pointer_word)
            return given_as + "a name cannot be blank, a number or \"pointer\"";
        if (const AgentId first = ids_by_name_.at(*name); first != id)
            return given_as + noun + ' ' + std::to_string(first) + " already has that name";
    }
    std::optional<std::string> objection;
    const auto check = [&](const FieldSpec& field, const FieldValue& value) {
        const auto other = given<double>(value);
        if (!may_name_an_agent(field) || !other || (*other != id && exists(*other))) return;
        objection = std::string(field.key) + " = " + exact(*other) + ": " +
                    (*other == id ? "this is the " + noun + "'s own id, and it must be another's"
                                  : "there is no " + noun + " with that id; they run from 0 to " +
                                        std::to_string(agents_.size() - 1));
    };
    if (const auto& agent = agents_[id])
        for_each_leaf(std::span(model_.agent_fields), *agent, check);
    return objection;
}

void Roster::forget_absent_targets(ListedAgent& agent) const {
    forget_absent(model_.agent_fields, agent, [this](AgentId id) { return exists(id); });
}

std::optional<std::string> Roster::draw(const EditScene& edit) {
    try {
        if (!scene_) scene_ = std::make_shared<Scene>(*scene_of(start_));
        unshared(scene_).apply(edit);
    } catch (const InputError& error) {
        return error.what();
    }
    return std::nullopt;
}

std::optional<std::string> Roster::objection_to_scene() const {
    try {
        if (model_.check != nullptr) model_.check(start());
    } catch (const InputError& error) {
        return error.what();
    }
    return std::nullopt;
}

Start Roster::start() const {
    Start start = start_;
    if (scene_) start.scene = scene_;
    return start;
}

std::optional<std::string> Roster::apply(const Change& change) {
    if (const auto* const drawing = std::get_if<EditScene>(&change)) return draw(*drawing);
    if (const auto* const add = std::get_if<AddAgent>(&change)) {
        const auto id = static_cast<AgentId>(agents_.size());
        edited_ = true;
        agents_.emplace_back(add->fields);
        enrol(id);
        return objection_to(id);
    }
    const auto* const edit = std::get_if<ChangeAgent>(&change);
    const auto* const remove = std::get_if<RemoveAgent>(&change);
    if (edit == nullptr && remove == nullptr) return std::nullopt;

    const AgentId id = edit != nullptr ? edit->agent : remove->agent;
    std::string absence =
        "there is no " + std::string(model_.agent_noun) + ' ' + std::to_string(id) + " by then";
    if (model_.list_agents == nullptr) {
        const bool may_exist =
            model_.has_turnover || id < start_.parameters[index_of("count", model_.parameters)];
        return may_exist ? std::nullopt : std::optional(absence);
    }
    std::optional<ListedAgent> agent = exists(id) ? agents_[id] : std::nullopt;
    if (!agent) return absence;
    edited_ = true;
    if (const auto name = name_of(id)) ids_by_name_.erase(*name);
    if (edit != nullptr) {
        forget_absent_targets(*agent);
        (*agent)[edit->field] = edit->value;
        agents_[id] = std::move(agent);
        enrol(id);
        return objection_to(id);
    }
    agents_[id].reset();
    return std::nullopt;
}

std::shared_ptr<const ListedAgents> Roster::edited() const {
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
        for_each_leaf(std::span(model_.agent_fields), agent, renumber);
    }
    return listed;
}

Start as_left(const Script& script, Step step) {
    Roster roster(script.start);
    Values parameters = script.start.parameters;
    for (const Event& event : script.events) {
        if (event.step > step) break;
        if (const auto* const set = std::get_if<SetParameter>(&event.change))
            parameters[set->parameter] = set->value;
        roster.apply(event.change);
    }
    Start start = roster.start();
    start.parameters = std::move(parameters);
    if (auto edited = roster.edited()) start.agents = std::move(edited);
    return start;
}

std::optional<Objection> first_objection(const Start& start, std::span<const Event> events) {
    const auto edits_scene = [](const Event& event) {
        return std::holds_alternative<EditScene>(event.change);
    };
    const auto all_edits = static_cast<std::size_t>(std::ranges::count_if(events, edits_scene));
    // Trying a scene takes as long as starting a run. After the first few edits it is done ever
    // less often, and then for the scene that the run starts in and the one that it ends in.
    std::size_t edits = 0;
    Roster roster(start);
    for (std::size_t place = 0; place < events.size(); ++place) {
        auto objection = roster.apply(events[place].change);
        if (!objection && edits_scene(events[place])) {
            const bool ends_start = events[place].step == 0 &&
                                    (place + 1 == events.size() || events[place + 1].step > 0);
            ++edits;
            if (edits <= 32 || std::has_single_bit(edits) || edits == all_edits || ends_start)
                objection = roster.objection_to_scene();
        }
        if (objection) return Objection{place, *objection};
    }
    return std::nullopt;
}

void check_script(const Script& script) {
    if (script.model().check != nullptr) script.model().check(script.start);
    if (const auto objection = first_objection(script.start, script.events)) {
        throw InputError("the event at step " +
                         std::to_string(script.events[objection->event].step) + ": " +
                         objection->reason);
    }
}

}  // namespace throng
