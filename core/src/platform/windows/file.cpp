#include "platform/file.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <system_error>
#include <vector>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handle_of(std::FILE* stream) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps it as a number.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

HANDLE open_handle(const fs::path& path, DWORD access, DWORD creation) {
    return CreateFileW(path.c_str(), access, share_all, nullptr, creation, FILE_ATTRIBUTE_NORMAL,
                       nullptr);
}

/// Null if the handle is bad.
std::FILE* stream_on(HANDLE handle, int flags, const char* mode) {
    if (handle == INVALID_HANDLE_VALUE) return nullptr;
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | _O_NOINHERIT),
                   mode);
}

std::FILE* open_stream(const fs::path& path, DWORD creation) {
    return stream_on(open_handle(path, GENERIC_READ | GENERIC_WRITE, creation), _O_APPEND, "a+b");
}

/// Virus scanners and indexers hold a file for a moment after it changes, so this tries for a
/// second.
template <class Attempt>
void outwait_scanners(const Attempt& attempt) {
    constexpr DWORD pause = 50;  // ms
    for (int tries_left = 20; !attempt(); --tries_left) {
        if (GetLastError() != ERROR_SHARING_VIOLATION || tries_left == 0) throw FileError::last();
        Sleep(pause);
    }
}

std::wstring full_name(const fs::path& path) {
    std::wstring name(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    name.resize(
        GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
    return name;
}

/// A file's owner and access list. Empty where there are none, as on a memory stick.
std::vector<char> security_of(HANDLE file) {
    constexpr SECURITY_INFORMATION parts = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    DWORD size = 0;
    GetKernelObjectSecurity(file, parts, nullptr, 0, &size);
    std::vector<char> security(size);
    if (GetKernelObjectSecurity(file, parts, security.data(), size, &size) == 0) security.clear();
    return security;
}

std::vector<char> security_of(const fs::path& path) {
    auto* const file = open_handle(path, READ_CONTROL, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return {};
    std::vector<char> security = security_of(file);
    CloseHandle(file);
    return security;
}

}  // namespace

// A file server marks a name with a leading dot as hidden, and the mark can outlast the name.
const std::string_view scratch_prefix = "~throng-";

FileError FileError::last() {
    const DWORD code = GetLastError();
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_USER_MAPPED_FILE)
        return FileError{"another program has it open. Close it there, or choose another name"};
    std::string cause = std::system_category().message(static_cast<int>(code));
    cause.erase(cause.find_last_not_of(".\r\n ") + 1);
    return FileError{cause};
}

File File::open(const fs::path& path) {
    return File(open_stream(path, OPEN_ALWAYS));
}

std::optional<File> File::create(const fs::path& path) {
    std::FILE* const stream = open_stream(path, CREATE_NEW);
    if (stream == nullptr && GetLastError() == ERROR_FILE_EXISTS) return {};
    return File(stream);
}

std::optional<File> File::create_nameless(const fs::path& /*folder*/) {
    return {};
}

File File::open_for_writing(const fs::path& path) {
    return File(stream_on(open_handle(path, GENERIC_WRITE, OPEN_EXISTING), 0, "wb"));
}

void File::sync() {
    flush();
    if (FlushFileBuffers(handle_of(stream_.get())) == 0) throw FileError::last();
}

std::string File::read(std::uint64_t offset, std::size_t count) {
    flush();
    std::string bytes(count, '\0');
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD got = 0;
    if (ReadFile(handle_of(stream_.get()), bytes.data(), static_cast<DWORD>(count), &got, &place) ==
            0 &&
        GetLastError() != ERROR_HANDLE_EOF)
        throw FileError::last();
    bytes.resize(got);
    return bytes;
}

void File::resize(std::uint64_t size) {
    flush();
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (SetFileInformationByHandle(handle_of(stream_.get()), FileEndOfFileInfo, &end, sizeof end) ==
        0)
        throw FileError::last();
}

File::Lock File::try_lock() {
    // A lock bars reading and writing too, so it is on a byte that no file reaches.
    constexpr DWORD far_out = 1U << 30U;
    if (LockFile(handle_of(stream_.get()), 0, far_out, 1, 0) != 0) return Lock::Taken;
    return GetLastError() == ERROR_LOCK_VIOLATION ? Lock::Busy : Lock::Unsupported;
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): elsewhere they use the file.
std::optional<fs::path> File::alias() const {
    return {};
}

bool File::link_as(const fs::path& /*name*/) {
    throw std::logic_error("every file on Windows has a name");
}
// NOLINTEND(readability-convert-member-functions-to-static)

void File::keep_as_private_as(const fs::path& old) {
    std::vector<char> security = security_of(old);
    if (security.empty() || security == security_of(handle_of(stream_.get()))) return;
    auto* const again = ReOpenFile(handle_of(stream_.get()), WRITE_DAC, share_all, 0);
    if (again == INVALID_HANDLE_VALUE) return;
    SetKernelObjectSecurity(again, DACL_SECURITY_INFORMATION, security.data());
    CloseHandle(again);
}

bool File::take_identity_of(const fs::path& old) {
    const DWORD attributes = GetFileAttributesW(old.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return true;
    // Links, and files that are kept in a cloud, are reparse points.
    constexpr DWORD special =
        FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_HIDDEN;
    return (attributes & special) == 0 && security_of(old) == security_of(handle_of(stream_.get()));
}

bool is_device(const fs::path& path) {
    // NUL and CON become \\.\NUL and \\.\CON, and pipes are \\.\pipe\NAME.
    return full_name(path).starts_with(LR"(\\.\)");
}

std::optional<fs::path> unique_name(const fs::path& path) {
    if (is_device(path)) return {};
    std::wstring name = full_name(path);
    CharUpperW(name.data());
    return name;
}

/// A link is written through, since no new file can take its identity.
fs::path behind_links(fs::path path) {
    return path;
}

void check_writable(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        throw FileError("it is read-only");
    outwait_scanners([&] {
        // Whoever has it open must let it be replaced, as well as written.
        auto* const file = open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
        return file != INVALID_HANDLE_VALUE && CloseHandle(file) != 0;
    });
}

void rename_over(const fs::path& from, const fs::path& to) {
    outwait_scanners([&] {
        if (MoveFileExW(from.c_str(), to.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
            return true;
        // This is what Windows says of a destination that is open.
        if (GetLastError() == ERROR_ACCESS_DENIED) {
            std::error_code ignored;
            SetLastError(fs::exists(to, ignored) ? ERROR_SHARING_VIOLATION : ERROR_ACCESS_DENIED);
        }
        return false;
    });
}

/// `rename_over` has waited for the disk.
void sync_folder(const fs::path& /*folder*/) {}

}  // namespace throng
