#pragma once

#include "experiment/script.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace throng {

/// The agents of a start, with the edits to them that events have made. It knows who exists at each
/// point in a script, and what the scene is, without running it. It has no agents in a model whose
/// agents cannot be added and removed.
class Roster {
public:
    explicit Roster(const Start& start);

    /// These put ids in place of the names by which a file calls agents, or say which is unknown.
    std::optional<std::string> resolve(ListedAgent& agent) const;
    std::optional<std::string> resolve(Change& change) const;
    std::optional<std::string> name_of(AgentId id) const;

    /// What is wrong with an agent as it stands, such as a target that does not exist.
    std::optional<std::string> objection_to(AgentId id) const;
    /// Why a run could not start in the scene as it stands.
    std::optional<std::string> objection_to_scene() const;
    /// Applies a change, or else says why it cannot be applied; the roster is then of no more use.
    std::optional<std::string> apply(const Change& change);

    std::size_t size() const { return agents_.size(); }
    std::shared_ptr<const Scene> scene() const { return scene_of(start()); }
    /// With the scene as it has been edited.
    Start start() const;
    /// As a new start, numbered from 0 again. Null if no event has changed them.
    std::shared_ptr<const ListedAgents> edited() const;

private:
    bool exists(double id) const;
    void enrol(AgentId id);
    /// Targets that have gone are forgotten only when an agent is next looked at.
    void forget_absent_targets(ListedAgent& agent) const;
    std::optional<std::string> draw(const EditScene& edit);
    std::optional<std::string> resolve(const FieldSpec& field, FieldValue& value) const;

    const Model& model_;
    Start start_;
    /// Null until it has been edited.
    std::shared_ptr<Scene> scene_;
    std::vector<std::optional<ListedAgent>> agents_;
    std::map<std::string, AgentId> ids_by_name_;
    bool edited_ = false;
};

/// Its start, with the parameters, scene and agents as the events up to a step have left them.
Start as_left(const Script& script, Step step);

struct Objection {
    /// A place in the list.
    std::size_t event = 0;
    std::string reason;
};

/// To the first event that cannot be applied, or that leaves a scene in which no run could start.
std::optional<Objection> first_objection(const Start& start, std::span<const Event> events);

/// Throws InputError unless the script's parts fit together.
void check_script(const Script& script);

}  // namespace throng
