#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace throng {

/// The system's refusal. Its message is the cause alone, with no path.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    /// Of the call that has just failed.
    static FileError last();
};

/// An open file of bytes, which other programs do not inherit. It can be renamed and removed while
/// it is open. Failures throw FileError.
class File {
public:
    enum class Lock : std::uint8_t { Taken, Busy, Unsupported };

    /// A closed one.
    File() = default;
    /// Makes it if it is not there.
    static File open(const std::filesystem::path& path);
    /// Nothing if the name is taken.
    static std::optional<File> create(const std::filesystem::path& path);
    /// Nothing where the system has no files without names.
    static std::optional<File> create_nameless(const std::filesystem::path& folder);
    /// A file that is there, from its start, or a device.
    static File open_for_writing(const std::filesystem::path& path);
    static File standard_output() { return File(stdout); }

    bool is_open() const { return stream_ != nullptr; }
    /// Through a buffer.
    void append(std::string_view bytes);
    /// Hands the buffer to the system, after which a kill loses nothing.
    void flush();
    /// Nor then does a power cut.
    void sync();
    /// Fewer only at the end of the file.
    std::string read(std::uint64_t offset, std::size_t count);
    void resize(std::uint64_t size);
    /// It bars only other locks, and lasts until the file is closed, however the program ends.
    Lock try_lock();

    /// A name by which other programs can open even a nameless file, where the system has such.
    std::optional<std::filesystem::path> alias() const;
    /// Names a nameless file. False if the name is taken.
    bool link_as(const std::filesystem::path& name);

    /// Bars whoever may not read `old`.
    void keep_as_private_as(const std::filesystem::path& old);
    /// Whether it could be made the equal of `old` to everyone who uses that.
    bool take_identity_of(const std::filesystem::path& old);

private:
    struct Closer {
        void operator()(std::FILE* stream) const;
    };

    /// Throws if it is null.
    explicit File(std::FILE* stream);

    std::unique_ptr<std::FILE, Closer> stream_;
};

/// How the names of scratch files begin.
extern const std::string_view scratch_prefix;

/// A pipe, a terminal, or a name for one of this program's own outputs.
bool is_device(const std::filesystem::path& path);
/// The same for every spelling of a file, even one that is yet to be made. Nothing for a terminal
/// or the null device, which can be written twice at once.
std::optional<std::filesystem::path> unique_name(const std::filesystem::path& path);
/// What a chain of links ends at.
std::filesystem::path behind_links(std::filesystem::path path);
/// Throws FileError if a file that is there may not be written.
void check_writable(const std::filesystem::path& path);
/// In one step, in place of any file of that name. Throws FileError.
void rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes the names in a folder survive a power cut, where the file system can.
void sync_folder(const std::filesystem::path& folder);

}  // namespace throng
