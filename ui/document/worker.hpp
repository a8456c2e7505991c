#pragma once

#include "document/mailbox.hpp"

#include <thread>

namespace throng::ui {

/// A Session on a thread of its own. No call here waits for a step.
///
/// If anything throws, the session is made again from its scripts, and waits where it was.
class Worker {
public:
    Worker(Comparison comparison, PlaybackSettings playback, Command first_command,
           Listener listener);
    Worker(const Worker&) = delete;
    Worker(Worker&&) = delete;
    Worker& operator=(const Worker&) = delete;
    Worker& operator=(Worker&&) = delete;
    ~Worker();

    /// Commands run in order, between steps.
    void post(Command command);
    /// The runs, once the commands so far have been carried out.
    std::future<Record> record();
    void set_playing(bool playing);
    void set_speed(double speed);
    void set_view_settings(Values settings);
    void set_selected(std::optional<AgentId> agent);
    void set_focus(RunId run);
    void set_theory(Theory theory);
    void set_pointer(std::optional<Vec2> pointer);

    /// Stops the step in progress, and any replay.
    void cancel();
    /// Stops the step in progress if it has held up an order for too long. It is then taken again.
    void hurry();
    /// Cancels, and starts no other replay, so that any records are soon given.
    void wind_down();

    /// Null if there is nothing new. The worker draws no more frames until this one is taken.
    std::shared_ptr<const Snapshot> take_snapshot();
    std::uint64_t orders_given();
    WallClock::duration busy_time();
    /// Why the session could not be made again. From then on the worker only gives records.
    std::optional<std::string> failure();

private:
    template <class Change>
    void give(const Change& change);
    void serve(Comparison comparison, const Listener& listener, const std::stop_token& quit);
    void give_only_records(const Record& last, const std::stop_token& quit);

    Mailbox mailbox_;
    WallClock::time_point last_order_;
    std::jthread thread_;
};

}  // namespace throng::ui
