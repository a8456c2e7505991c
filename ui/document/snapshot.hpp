#pragma once

#include "experiment/grips.hpp"
#include "plot/plot.hpp"
#include "run/doctor.hpp"
#include "session/pane.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace throng::ui {

/// All that the window knows of the run, as the worker last reported it. Of compared runs, it
/// describes the one in focus, and has a pane for each.
struct Snapshot {
    const Frame& frame() const { return panes[focus].frame; }
    const std::optional<Explanation>& why() const { return panes[focus].why; }

    /// How many of the worker's orders this reflects.
    std::uint64_t orders_done = 0;

    Step step = 0;
    double seconds = 0;
    /// The end of the timeline.
    Step reach = 0;
    RunId focus = 0;
    /// Set while replaying to some step.
    std::optional<Step> destination;
    /// Only while paused.
    std::optional<std::uint64_t> state_hash;

    /// False, whatever was asked, once the run has paused at its own end.
    bool playing = false;

    /// With its scene as it has been edited.
    Start start;
    /// Null in a model that has none.
    std::shared_ptr<const Scene> scene;
    Values parameters;
    std::vector<Landmark> landmarks;
    std::size_t agents = 0;
    /// How many have been recorded since the experiment was opened.
    std::uint64_t pointer_moves = 0;
    std::optional<std::string> strain;
    std::vector<Diagnosis> diagnoses;

    // In a model whose agents can be added and removed.
    std::vector<Handle> handles;

    /// Of those that have one.
    std::map<AgentId, std::string> names;
    AgentId next_id = 0;

    std::vector<Grip> grips;
    /// Nothing unless the agent exists.
    std::optional<AgentId> selected;
    ListedAgent selected_fields;

    std::vector<Pane> panes = std::vector<Pane>(1);
    /// Renewed less often than the frame.
    std::shared_ptr<const Plot> plot = std::make_shared<Plot>();
};

}  // namespace throng::ui
