#include "io/output_file.hpp"

#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

namespace throng {
namespace {

namespace fs = std::filesystem;

/// The number of a descriptor of this program's, if that is what the path names.
std::optional<int> descriptor_named(const fs::path& path) {
    std::error_code ignored;
    const auto number = parse_whole_number(path.filename().string());
    if (!number || !fs::equivalent(path.parent_path(), "/proc/self/fd", ignored)) return {};
    return static_cast<int>(*number);
}

/// Saving through a link replaces the file it points to, and keeps the link.
fs::path behind_links(fs::path path) {
    constexpr int longest_chain = 40;
    std::error_code ignored;
    for (int links = 0;
         links < longest_chain && !descriptor_named(path) && fs::is_symlink(path, ignored); ++links)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

/// On a descriptor of its own, which shares the other's place in the file.
std::FILE* stream_on(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    std::FILE* const stream = copy < 0 ? nullptr : fdopen(copy, "wb");
    if (stream == nullptr && copy >= 0) close(copy);
    return stream;
}

/// Access lists are among a file's extended attributes. False if one of those could not be copied.
bool copy_attributes(const fs::path& from, int to) {
    // The folder may have given it a list that the old file lacked.
    fremovexattr(to, "system.posix_acl_access");
    std::string names(XATTR_LIST_MAX, '\0');
    names.resize(std::max<ssize_t>(0, listxattr(from.c_str(), names.data(), names.size())));
    std::string value(XATTR_SIZE_MAX, '\0');
    return std::ranges::all_of(split(names, '\0'), [&](std::string_view listed) {
        const std::string name(listed);
        const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), value.size());
        return (size >= 0 && fsetxattr(to, name.c_str(), value.data(), size, 0) == 0) ||
               !name.starts_with("system.");
    });
}

/// Whether a new file could be made the old one's equal to everyone who uses it.
bool take_identity_of(const fs::path& old, int descriptor) {
    struct stat was{};
    struct stat is{};
    if (stat(old.c_str(), &was) != 0 || fstat(descriptor, &is) != 0) return true;
    const bool same_owners = (was.st_uid == is.st_uid && was.st_gid == is.st_gid) ||
                             fchown(descriptor, was.st_uid, was.st_gid) == 0;
    const bool same_lists = copy_attributes(old, descriptor);
    fchmod(descriptor, was.st_mode & ALLPERMS);
    return same_owners && same_lists;
}

/// Makes a file, or a rename in a folder, survive a power cut. Not every file system can.
void sync_path(const fs::path& path) {
    const int descriptor = open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

bool OutputFile::is_stream(const fs::path& path) {
    std::error_code ignored;
    return path == "-" || path.empty() || descriptor_named(behind_links(path)) ||
           (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    if (path_ == "-") {
        stream_ = stdout;
    } else if (const auto descriptor = descriptor_named(behind_links(path_))) {
        stream_ = stream_on(*descriptor);
    } else if (is_stream(path_)) {
        stream_ = std::fopen(path_.c_str(), "wbe");
    } else {
        open_beside_destination();
    }
    if (stream_ == nullptr) fail(errno);
}

void OutputFile::open_beside_destination() {
    destination_ = behind_links(path_);
    std::error_code ignored;
    const fs::file_status old = fs::status(destination_, ignored);
    // Renaming would replace even a file that its owner has made read-only.
    if (fs::exists(old) && access(destination_.c_str(), W_OK) != 0) return;
    try {
        stream_ = stream_on(scratch_.emplace(destination_.parent_path()).descriptor());
    } catch (const std::system_error& error) {
        fail(error.code().value());
    }
    // Nobody may read it on the way who could not read the old one.
    if (fs::exists(old)) fchmod(scratch_->descriptor(), S_IRUSR | S_IWUSR);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail(errno);
}

void OutputFile::sync() {
    if (std::fflush(stream_) != 0) fail(errno);
    if (scratch_ && fsync(fileno(stream_)) != 0) fail(errno);
}

void OutputFile::commit() {
    sync();
    if (!scratch_) return;
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
    try {
        if (take_identity_of(destination_, scratch_->descriptor())) {
            scratch_->become(destination_);
        } else {
            copy_over_destination();
        }
    } catch (const std::system_error& error) {
        fail(error.code().value());
    }
    scratch_.reset();
    sync_path(destination_.parent_path());
}

void OutputFile::copy_over_destination() {
    fs::path spare = destination_;
    std::error_code ignored;
    do {
        spare += ".saving";
    } while (fs::exists(spare, ignored));
    if (scratch_) scratch_->become(spare);
    sync_path(destination_.parent_path());

    std::ofstream old(destination_, std::ios::binary);
    if (fs::file_size(spare) > 0) old << std::ifstream(spare, std::ios::binary).rdbuf();
    old.close();
    if (!old || fs::file_size(destination_) != fs::file_size(spare))
        throw std::runtime_error(path_.string() +
                                 ": could not be written to its end. All of it is in " +
                                 spare.string());
    sync_path(destination_);
    fs::remove(spare, ignored);
}

void OutputFile::fail(int error_number) const {
    std::error_code ignored;
    const bool has_old_file = !destination_.empty() && fs::exists(destination_, ignored);
    throw std::runtime_error(
        (path_ == "-" ? "standard output" : path_.string()) +
        ": cannot be written: " + std::generic_category().message(error_number) +
        (has_old_file ? ". The old file is unchanged." : ""));
}

}  // namespace throng
