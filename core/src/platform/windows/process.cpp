#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace throng {
namespace {

std::atomic<bool> interrupted = false;
bool console_is_borrowed = false;
/// The console's own, which outlasts the program. Zero with no console.
UINT former_code_page = 0;

void restore_code_page() {
    if (former_code_page != 0) SetConsoleOutputCP(former_code_page);
}

BOOL WINAPI note_interruption(DWORD event) {
    if (interrupted.exchange(true)) exit_at_once(1);
    // When the console closes, the program ends as soon as this returns. Windows allows five
    // seconds.
    if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return TRUE;
}

bool leads_nowhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN;
}

/// A program that is linked for a window starts with no console, but keeps any redirection.
void borrow_console() {
    const bool output = leads_nowhere(STD_OUTPUT_HANDLE);
    const bool errors = leads_nowhere(STD_ERROR_HANDLE);
    console_is_borrowed = (output || errors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    if (console_is_borrowed && output) std::freopen("CONOUT$", "w+", stdout);
    if (console_is_borrowed && errors) std::freopen("CONOUT$", "w+", stderr);
}

}  // namespace

ProcessId this_process() {
    return GetCurrentProcessId();
}

bool is_running(ProcessId process) {
    auto* const handle = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process));
    if (handle == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
    const bool running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
    CloseHandle(handle);
    return running;
}

void set_up_process() {
    borrow_console();
    for (std::FILE* const stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // Unbuffered, a letter's bytes would reach the console one by one. std::cerr still flushes.
    std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);
    former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        restore_code_page();
    });
}

void leave_borrowed_terminal() {
    if (!console_is_borrowed) return;
    restore_code_page();
    FreeConsole();
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps it as a number.
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stderr))), &mode) != 0;
}

void catch_interruptions() {
    [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(note_interruption, TRUE);
}

bool was_interrupted() {
    return interrupted;
}

void exit_at_once(int status) {
    restore_code_page();
    std::_Exit(status);
}

}  // namespace throng
