#include "supervisor.hpp"

#include "messages.hpp"
#include "text/numbers.hpp"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <mutex>

namespace throng::app {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

/// A second signal ends the program at once.
extern "C" void note_interruption(int signal_number) {
    interrupted = true;
    std::signal(signal_number, SIG_DFL);
}

}  // namespace

Supervisor::Supervisor(std::int64_t total, std::string noun, std::int64_t done_before)
    : total_(total),
      noun_(std::move(noun)),
      done_before_(done_before),
      done_(done_before),
      watcher_([this](const std::stop_token& finished) { watch(finished); }) {
    for (const int signal_number : {SIGINT, SIGTERM}) std::signal(signal_number, note_interruption);
    // Under nohup it must stay ignored.
    if (std::signal(SIGHUP, note_interruption) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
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
    constexpr std::string_view clear_line = "\r\033[K";
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const auto started = std::chrono::steady_clock::now();
    bool shown = false;
    int looks_since_interruption = 0;

    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    while (!timer.wait_for(lock, finished, 100ms, [&] { return finished.stop_requested(); })) {
        if (interrupted) stop_.request_stop();
        // Some work cannot be stopped, such as placing a crowd. Its files have no names yet.
        if (interrupted && ++looks_since_interruption > 30) {
            std::cerr << (shown ? clear_line : "") << program_name << ": stopped\n";
            std::_Exit(1);
        }
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
        if (!on_terminal || elapsed < 1s) continue;
        std::cerr << clear_line << status(elapsed.count());
        shown = true;
    }
    if (shown) std::cerr << clear_line;
}

}  // namespace throng::app
