#pragma once

#include "support/support.hpp"

#include <windows.h>

#include <memory>

namespace throng::test {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// One of the programs just built, started as a shell would start it, in this program's console.
class Program {
public:
    enum class Output : std::uint8_t { ToPipe, ToConsole };

    Program(const std::wstring& command, const TemporaryFolder& folder,
            Output output = Output::ToPipe);

    void kill() { TerminateProcess(process_.get(), 1); }
    void close_pipe() { pipe_.reset(); }
    /// Waits for its end. `out` has what it wrote to both streams.
    Outcome outcome();

private:
    Handle process_{nullptr, CloseHandle};
    Handle pipe_{nullptr, CloseHandle};
};

/// Leaves any console that this program has, for an empty one that nothing else uses.
void take_new_console();
std::wstring text_on_console();

}  // namespace throng::test
