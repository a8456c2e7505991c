#pragma once

#include "model/simulation.hpp"

#include <vector>

namespace throng {

/// Everywhere that a few agents have been since the start. Its size is bounded: whenever it is
/// full, every other record goes.
class Paths {
public:
    /// To be called on arriving at each step, and again after an edit there.
    void observe(Step step, const AgentEditor& agents);

    /// Each agent's path up to `now`, in its own tone.
    Lines lines(std::span<const Handle> now, AgentId next_id) const;
    /// From each agent to its target, as they were about every `interval` steps.
    Lines web(Step interval, AgentId next_id) const;

private:
    struct Record {
        Step step = 0;
        std::vector<Handle> agents;
    };

    Step stride_ = 1;
    std::vector<Record> records_;
};

/// From each agent to its target.
void add_sight_lines(Lines& lines, std::span<const Handle> agents, AgentId next_id, float opacity);

/// Colours that tell agents apart, the same in the picture and in the charts.
ColourMap agent_colour_map(AgentId next_id);
float agent_tone(AgentId id, AgentId next_id);
Legend agent_legend(const std::string& title, AgentId next_id);

}  // namespace throng
