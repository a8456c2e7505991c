#include "supervisor.hpp"

#include "messages.hpp"
#include "platform/process.hpp"
#include "text/numbers.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <mutex>

namespace throng::app {

using namespace std::chrono_literals;

Supervisor::Supervisor(std::int64_t total, std::string noun, std::int64_t done_before)
    : total_(total),
      noun_(std::move(noun)),
      done_before_(done_before),
      done_(done_before),
      watcher_([this](const std::stop_token& finished) { watch(finished); }) {
    catch_interruptions();
}

Progress Supervisor::progress() {
    return {stop_token(), [this](double share) {
                reached(static_cast<std::int64_t>(share * static_cast<double>(total_)));
            }};
}

std::string Supervisor::status(double seconds) const {
    const std::int64_t done = done_;
    const std::string left = time_left(
        seconds, static_cast<double>(done - done_before_) /
                     static_cast<double>(std::max<std::int64_t>(1, total_ - done_before_)));
    return (noun_.empty() ? std::to_string(done) + '%'
                          : grouped(done) + " of " + grouped(total_) + ' ' + noun_) +
           (left.empty() ? "" : ", " + left);
}

void Supervisor::watch(const std::stop_token& finished) {
    const bool on_terminal = errors_go_to_terminal();
    const auto started = std::chrono::steady_clock::now();
    std::string shown;
    // With spaces, since not every console knows the escape codes.
    const auto show = [&](const std::string& line) {
        if (!shown.empty()) std::cerr << '\r' + std::string(shown.size(), ' ') + '\r';
        std::cerr << line;
        shown = line;
    };
    int looks_since_interruption = 0;

    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    while (!timer.wait_for(lock, finished, 100ms, [&] { return finished.stop_requested(); })) {
        if (was_interrupted()) stop_.request_stop();
        // Some work cannot be stopped, such as placing a crowd. Its files have no names yet.
        if (was_interrupted() && ++looks_since_interruption > 30) {
            show("");
            std::cerr << program_name << ": stopped\n";
            std::_Exit(1);
        }
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
        if (on_terminal && elapsed >= 1s) show(status(elapsed.count()));
    }
    show("");
}

}  // namespace throng::app
