#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace throng {

/// Calls a function on a thread of its own after each interval, for as long as it lives.
/// It does not wait on a stop_token: with GCC on Windows, the end of such a wait can hang.
class Ticker {
public:
    Ticker(std::chrono::duration<double> interval, std::function<void()> tick)
        : thread_([interval, tick = std::move(tick), end = end_.get_future()] {
              while (end.wait_for(interval) == std::future_status::timeout) tick();
          }) {}
    Ticker(const Ticker&) = delete;
    Ticker(Ticker&&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    Ticker& operator=(Ticker&&) = delete;
    ~Ticker() { end_.set_value(); }

private:
    std::promise<void> end_;
    std::jthread thread_;
};

}  // namespace throng
