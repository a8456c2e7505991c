#pragma once

#include "plot/plot.hpp"
#include "session/pane.hpp"
#include "session/session.hpp"

// A session as it is shown: its runs side by side, with their curves on the same charts.

namespace throng {

/// A camera that follows will follow the selected agent, where there is one. The settings are of
/// the first run's model, and any other is drawn with its defaults.
std::vector<Pane> panes_of(const Session& session, const Values& view_settings,
                           std::optional<AgentId> selected = {}, RunId focus = 0);

enum class Present : std::uint8_t {
    /// Curves end at their last sample.
    Unmeasured,
    /// They are carried on to this very step, unless asked to stop.
    Measured,
};

Plot plot_of(const Session& session, Present present, const std::stop_token& stop = {});

}  // namespace throng
