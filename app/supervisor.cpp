#include "supervisor.hpp"

#include "messages.hpp"
#include "platform/process.hpp"
#include "text/numbers.hpp"

#include <chrono>
#include <iostream>

namespace throng::app {

using namespace std::chrono_literals;

Supervisor::Supervisor(std::int64_t total, std::string noun, std::int64_t done_before)
    : total_(total), noun_(std::move(noun)), done_before_(done_before), done_(done_before) {
    catch_interruptions();
    watcher_.emplace(100ms, [this] { look(); });
}

Supervisor::~Supervisor() {
    watcher_.reset();
    show("");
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

void Supervisor::look() {
    if (was_interrupted()) stop_.request_stop();
    // Some work cannot be stopped, such as placing a crowd. It leaves at most scratch files.
    if (was_interrupted() && ++looks_since_interruption_ > 30) {
        show("");
        std::cerr << program_name << ": stopped\n";
        exit_at_once(1);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started_;
    if (elapsed >= 1s && errors_go_to_terminal()) show(status(elapsed.count()));
}

/// The last line is rubbed out with spaces, since not every console knows the escape codes.
void Supervisor::show(const std::string& line) {
    std::cerr << (shown_.empty() ? "" : '\r' + std::string(shown_.size(), ' ') + '\r') + line;
    shown_ = line;
}

}  // namespace throng::app
