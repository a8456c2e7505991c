#include "windows/program.hpp"

#include <array>
#include <stdexcept>

namespace throng::test {
namespace {

PROCESS_INFORMATION start(std::wstring line, const wchar_t* folder, DWORD flags, HANDLE output) {
    STARTUPINFOW startup{.cb = sizeof startup};
    startup.dwFlags = output != nullptr ? STARTF_USESTDHANDLES : 0;
    startup.hStdOutput = startup.hStdError = output;
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, output != nullptr ? TRUE : FALSE,
                       flags, nullptr, folder, &startup, &started) == 0)
        throw std::runtime_error("a program could not be started");
    CloseHandle(started.hThread);
    return started;
}

}  // namespace

Program::Program(const std::wstring& command, const TemporaryFolder& folder, Output output) {
    HANDLE reader = nullptr;
    HANDLE writer = nullptr;
    if (output == Output::ToPipe) {
        CreatePipe(&reader, &writer, nullptr, 0);
        SetHandleInformation(writer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    const Handle theirs(writer, CloseHandle);
    pipe_.reset(reader);
    // Windows looks for it beside this program first.
    process_.reset(start(command, folder.path().c_str(), 0, writer).hProcess);
}

Outcome Program::outcome() {
    Outcome outcome;
    std::array<char, 4096> bytes{};
    DWORD count = 0;
    while (pipe_ && ReadFile(pipe_.get(), bytes.data(), bytes.size(), &count, nullptr) != 0)
        outcome.out.append(bytes.data(), count);
    WaitForSingleObject(process_.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process_.get(), &status);
    outcome.status = static_cast<int>(status);
    return outcome;
}

void take_new_console() {
    // AllocConsole would need a display, so it is borrowed from a shell that has no window.
    const PROCESS_INFORMATION shell = start(L"cmd /q /k", nullptr, CREATE_NO_WINDOW, nullptr);
    FreeConsole();
    while (AttachConsole(shell.dwProcessId) == 0) Sleep(20);
    TerminateProcess(shell.hProcess, 0);
    CloseHandle(shell.hProcess);
}

std::wstring text_on_console() {
    const Handle screen(
        CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    nullptr, OPEN_EXISTING, 0, nullptr),
        CloseHandle);
    std::wstring text(2000, L' ');
    DWORD count = 0;
    ReadConsoleOutputCharacterW(screen.get(), text.data(), static_cast<DWORD>(text.size()), {0, 0},
                                &count);
    return text;
}

}  // namespace throng::test
