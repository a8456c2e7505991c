#pragma once

#include "document/snapshot.hpp"

#include <deque>
#include <string>

namespace throng::ui {

/// One agent's fields as settings, so that the ordinary editors can show them: a point is two
/// numbers, a direction is an angle, and another agent is a choice.
class AgentRows {
public:
    AgentRows(const Model& model, const Snapshot& snapshot, AgentId agent);
    AgentRows(const AgentRows&) = delete;
    AgentRows(AgentRows&&) = delete;
    AgentRows& operator=(const AgentRows&) = delete;
    AgentRows& operator=(AgentRows&&) = delete;
    ~AgentRows() = default;

    std::span<const Setting> settings() const { return settings_; }
    Values values_of(const ListedAgent& agent) const;
    /// What it means to give a row this value, when the agent is as `now`.
    ChangeAgent change(SettingId row, double value, const ListedAgent& now) const;

private:
    enum class Part : std::uint8_t { X, Y, Angle, Number, Other };
    struct Row {
        std::size_t field;
        Part part;
    };

    void add(Row row, Setting setting);
    Setting choice_of_others(const Snapshot& snapshot, std::size_t field);
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    const Model& model_;
    AgentId agent_;
    std::vector<Row> rows_;
    std::vector<Setting> settings_;
    /// What each choice after "Nobody" stands for.
    std::vector<AgentId> others_;
    std::deque<std::string> texts_;
};

/// The agents that a drop-down list offers: the first few hundred, and `also`.
std::vector<AgentId> listable_agents(const Snapshot& snapshot, std::optional<AgentId> also);

/// As "Runner 3".
std::string agent_name(const Model& model, AgentId id);

}  // namespace throng::ui
