#include "platform/process.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace throng {
namespace {

std::atomic<bool> interrupted = false;

extern "C" void note_interruption(int signal_number) {
    interrupted = true;
    std::signal(signal_number, SIG_DFL);
}

}  // namespace

ProcessId this_process() {
    return getpid();
}

bool is_running(ProcessId process) {
    return kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM;
}

void set_up_process() {
    for (const int signal_number : {SIGPIPE, SIGXFSZ}) std::signal(signal_number, SIG_IGN);
}

void leave_borrowed_terminal() {}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void catch_interruptions() {
    for (const int signal_number : {SIGINT, SIGTERM}) std::signal(signal_number, note_interruption);
    // Under nohup it must stay ignored.
    if (std::signal(SIGHUP, note_interruption) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool was_interrupted() {
    return interrupted;
}

void exit_at_once(int status) {
    std::_Exit(status);
}

}  // namespace throng
