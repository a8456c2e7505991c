#pragma once

#include "document/snapshot.hpp"
#include "run/session.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>

namespace throng::ui {

using WallClock = std::chrono::steady_clock;
using Command = std::function<void(Session&)>;

/// What the window wants of the run, until it says otherwise.
struct Wishes {
    bool playing = false;
    /// Simulated seconds in each real one; infinite for as fast as possible.
    double speed = 1;
    Values view_settings;
    std::optional<Vec2> pointer;
    std::optional<AgentId> selected;
    RunId focus = 0;
    Theory theory = Theory::Shown;
};

struct FoundPast {
    RunId run = 0;
    History history;
};

/// All that the window and the worker thread share. Neither holds the mutex while it works.
struct Mailbox {
    std::mutex mutex;
    std::condition_variable_any changed;

    // From the window.
    Wishes wishes;
    std::deque<Command> commands;
    bool abandon_destination = false;
    std::uint64_t orders_given = 0;
    /// Stops the step in progress. The worker renews it.
    std::stop_source interruption;

    // From the worker.
    std::shared_ptr<const Snapshot> snapshot;
    bool seeking = false;
    /// When its present piece of work began; nothing while it waits.
    std::optional<WallClock::time_point> busy_since;

    // From the replay that fills in a chart's past.
    std::optional<FoundPast> past;
};

}  // namespace throng::ui
