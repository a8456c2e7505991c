#pragma once

#include "model/past.hpp"
#include "plot/history.hpp"

namespace throng {

/// A run with what it takes to show it: where its agents have been, and its charts' history.
struct WatchedRun {
    WatchedRun(Variant variant, std::size_t checkpoint_budget, Series::Detail detail);

    bool advance(const std::stop_token& stop);

    /// How many steps must be played before `destination` for the agents' trails to be whole there.
    Step lead_in(Step destination) const;
    /// Starts the trails afresh, here.
    void forget_past();
    /// To be called after an edit, which may have moved someone.
    void observe_paths();

    std::string label;
    Run run;
    Past past;
    History history;
};

}  // namespace throng
