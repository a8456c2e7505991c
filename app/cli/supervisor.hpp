#pragma once

#include "model/model.hpp"

#include <atomic>
#include <stop_token>
#include <thread>

namespace throng::app {

/// Watches over a long run from another thread: shows its progress if standard error is a
/// terminal, and turns Ctrl+C into a request to stop, so that no half-written file is left.
class Supervisor {
public:
    explicit Supervisor(Step total_steps);

    void reached(Step step) { step_.store(step, std::memory_order_relaxed); }
    std::stop_token stop_token() const { return stop_.get_token(); }

private:
    void watch(const std::stop_token& finished);

    Step total_steps_;
    std::atomic<Step> step_ = 0;
    std::stop_source stop_;
    std::jthread watcher_;
};

}  // namespace throng::app
