#pragma once

#include "base/input_error.hpp"
#include "experiment/script.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace throng {

/// Follows a script without running it. It knows who exists at each point and what the scene is,
/// and throws InputError at whatever could not be done there; it is then of no more use. It has no
/// agents in a model whose agents cannot be added and removed.
class ScriptValidator {
public:
    explicit ScriptValidator(Start start);

    /// These put ids in place of the names by which a file calls agents.
    void resolve(ListedAgent& agent) const;
    void resolve(Change& change) const;
    std::optional<std::string> name_of(AgentId id) const;

    /// For what is wrong with an agent as it stands, such as a target that does not exist.
    void check_agent(AgentId id) const;
    void apply(const Change& change);

    std::size_t size() const { return agents_.size(); }
    std::shared_ptr<const Scene> scene() const { return scene_of(start()); }
    /// With the scene as it has been edited.
    Start start() const;
    /// As a new start, numbered from 0 again. Null if no event has changed them.
    std::shared_ptr<const ListedAgents> edited() const;

private:
    const Model& model() const { return *start_.model; }
    bool exists(double id) const;
    void enrol(AgentId id);
    /// Targets that have gone are forgotten only when an agent is next looked at.
    void forget_absent_targets(ListedAgent& agent) const;
    void resolve(const FieldSpec& field, FieldValue& value) const;
    /// Or removes it, if there is no edit.
    void change_agent(AgentId id, const ChangeAgent* edit);

    Start start_;
    /// Null until it has been edited.
    std::shared_ptr<Scene> scene_;
    std::vector<std::optional<ListedAgent>> agents_;
    std::map<std::string, AgentId> ids_by_name_;
    bool edited_ = false;
};

/// Its start, with the parameters, scene and agents as the events up to a step have left them.
Start as_left(const Script& script, Step step);

struct FaultyEvent {
    /// A place in the list.
    std::size_t event = 0;
    InputError error;
};

/// The first that cannot be applied, or that leaves a scene in which no run could start.
std::optional<FaultyEvent> first_faulty_event(const Start& start, std::span<const Event> events);

/// Throws InputError unless the script's parts fit together.
void check_script(const Script& script);

}  // namespace throng
