#include "cli/supervisor.hpp"

#include "text/numbers.hpp"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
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

Supervisor::Supervisor(Step total_steps)
    : total_steps_(total_steps),
      watcher_([this](const std::stop_token& finished) { watch(finished); }) {
    for (const int signal_number : {SIGINT, SIGTERM}) std::signal(signal_number, note_interruption);
}

void Supervisor::watch(const std::stop_token& finished) {
    constexpr std::string_view clear_line = "\r\033[K";
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const auto show_from = std::chrono::steady_clock::now() + 1s;
    bool shown = false;

    std::mutex mutex;
    std::condition_variable_any timer;
    std::unique_lock lock(mutex);
    while (!timer.wait_for(lock, finished, 100ms, [&] { return finished.stop_requested(); })) {
        if (interrupted) stop_.request_stop();
        if (!on_terminal || std::chrono::steady_clock::now() < show_from) continue;
        std::cerr << clear_line << "step " << grouped(step_) << " of " << grouped(total_steps_);
        shown = true;
    }
    if (shown) std::cerr << clear_line;
}

}  // namespace throng::app
