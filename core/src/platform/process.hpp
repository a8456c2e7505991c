#pragma once

#include <cstdint>

namespace throng {

using ProcessId = std::int64_t;

ProcessId this_process();
bool is_running(ProcessId process);

/// Called first by each program. Its standard streams then carry UTF-8 unchanged, to the terminal
/// that started it if there is one, and a closed pipe or a limit on size only fails the write.
void set_up_process();
/// For a program that is about to open its window, and should outlive a terminal that does not
/// wait.
void leave_borrowed_terminal();
bool errors_go_to_terminal();

/// From now on, Ctrl+C and its like only make `was_interrupted` true. A second ends the program.
void catch_interruptions();
bool was_interrupted();
/// With no unwinding, from any thread.
[[noreturn]] void exit_at_once(int status);

}  // namespace throng
