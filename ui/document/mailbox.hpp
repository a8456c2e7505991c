#pragma once

#include "document/snapshot.hpp"
#include "session/session.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <variant>

namespace throng::ui {

using WallClock = std::chrono::steady_clock;
using Command = std::function<void(Session&)>;

/// What a file needs of a session.
struct Record {
    Comparison comparison;
    Saved saved;
};

/// A request for a record waits its turn like a command, but is answered even if the run has died.
using Order = std::variant<Command, std::promise<Record>>;

/// All three are called on one of the worker's threads.
struct Listener {
    std::function<void()> snapshot_ready;
    /// Something could not be done, and the run goes on without it.
    std::function<void(const std::string& message)> stumbled;
    /// See `Worker::failure`.
    std::function<void()> died;
};

/// For a message.
inline std::string reason_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "there is not enough memory"
                                                                  : error.what();
}

/// What the window wants of the run, until it says otherwise.
struct PlaybackSettings {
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
    /// Also notified after a request to quit. See Ticker for why no wait is on the token itself.
    std::condition_variable changed;

    // From the window.
    PlaybackSettings playback;
    std::deque<Order> orders;
    bool abandon_destination = false;
    /// No replay is worth waiting for any more.
    bool winding_down = false;
    std::uint64_t orders_given = 0;
    /// Stops the step in progress. The worker renews it.
    std::stop_source interruption;

    // From the worker.
    std::shared_ptr<const Snapshot> snapshot;
    std::optional<std::string> failure;
    bool seeking = false;
    /// When its present piece of work began; nothing while it waits.
    std::optional<WallClock::time_point> busy_since;

    // From the replay that fills in a chart's past.
    std::optional<FoundPast> past;
};

}  // namespace throng::ui
