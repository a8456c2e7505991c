#pragma once

#include "drawing/pane.hpp"
#include "run/plot.hpp"
#include "run/session.hpp"

// A session as it is shown: its runs side by side, with their curves on the same charts.

namespace throng {

/// A camera that follows will follow the selected agent, where there is one.
std::vector<Pane> panes_of(const Session& session, const Values& view_settings,
                           std::optional<AgentId> selected = {});

enum class Present : std::uint8_t {
    /// Curves end at their last sample.
    Unmeasured,
    /// They are carried on to this very step, unless asked to stop.
    Measured,
};

Plot plot_of(const Session& session, Present present, const std::stop_token& stop = {});

}  // namespace throng
