#pragma once

#include "document/mailbox.hpp"

#include <thread>

namespace throng::ui {

/// A Session on a thread of its own. No call here waits for a step.
class Worker {
public:
    /// Both are called on the worker's thread.
    struct Listener {
        std::function<void()> snapshot_ready;
        /// The worker has stopped for good.
        std::function<void(const std::string& reason)> failed;
    };

    Worker(Lineup lineup, Wishes wishes, Command first_command, Listener listener);
    Worker(const Worker&) = delete;
    Worker(Worker&&) = delete;
    Worker& operator=(const Worker&) = delete;
    Worker& operator=(Worker&&) = delete;
    ~Worker();

    /// Commands run in order, between steps.
    void post(Command command);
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

    /// Null if there is nothing new. The worker draws no more frames until this one is taken.
    std::shared_ptr<const Snapshot> take_snapshot();
    std::uint64_t orders_given();
    WallClock::duration busy_time();

private:
    template <class Order>
    void give(const Order& order);

    Mailbox mailbox_;
    WallClock::time_point last_order_;
    std::jthread thread_;
};

}  // namespace throng::ui
