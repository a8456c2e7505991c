#include "io/scratch_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

namespace throng {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view hidden_start = ".throng-";
constexpr std::string_view hidden_end = ".tmp";
/// Less the user's umask.
constexpr mode_t usual_mode = 0666;

[[noreturn]] void fail() {
    throw std::system_error(errno, std::generic_category());
}

std::string next_hidden_name() {
    static std::atomic<unsigned> made = 0;
    return std::string(hidden_start) + std::to_string(getpid()) + '-' + std::to_string(made++) +
           std::string(hidden_end);
}

/// Its writer holds a lock on it, from a moment after it is made. Without locks, only age can tell.
bool is_abandoned(const fs::directory_entry& file) {
    std::error_code unknown;
    const auto age = fs::file_time_type::clock::now() - file.last_write_time(unknown);
    const int descriptor = open(file.path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return false;
    const int refusal = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    close(descriptor);
    return !unknown && refusal != EWOULDBLOCK && age > (refusal == 0 ? 10s : 24h);
}

/// Once for each folder, since a clip may write thousands of files in one.
void clear_leftovers(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> cleared;
    const std::scoped_lock lock(mutex);
    if (!cleared.insert(folder).second) return;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.starts_with(hidden_start) && name.ends_with(hidden_end) && is_abandoned(*entry))
            unlink(entry->path().c_str());
    }
}

}  // namespace

ScratchFile::ScratchFile(fs::path folder) : folder_(folder.empty() ? "." : std::move(folder)) {
    clear_leftovers(folder_);
    // A nameless file can be reached only through /proc.
    if (access("/proc/self/fd", X_OK) == 0)
        descriptor_ = open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, usual_mode);
    while (descriptor_ < 0) {
        hidden_name_ = folder_ / next_hidden_name();
        descriptor_ = open(hidden_name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, usual_mode);
        if (descriptor_ < 0 && errno != EEXIST) fail();
    }
    flock(descriptor_, LOCK_EX | LOCK_NB);
}

ScratchFile::~ScratchFile() {
    close(descriptor_);
    if (!hidden_name_.empty()) unlink(hidden_name_.c_str());
}

fs::path ScratchFile::path() const {
    std::error_code ignored;
    return fs::canonical("/proc/self/fd", ignored) / std::to_string(descriptor_);
}

void ScratchFile::become(const fs::path& name) {
    const auto link_as = [&](const fs::path& link) {
        if (linkat(AT_FDCWD, path().c_str(), AT_FDCWD, link.c_str(), AT_SYMLINK_FOLLOW) == 0)
            return true;
        if (errno != EEXIST) fail();
        return false;
    };
    if (hidden_name_.empty() && link_as(name)) return;
    // Only a rename can take an old file's place.
    while (hidden_name_.empty()) {
        if (const fs::path hidden = folder_ / next_hidden_name(); link_as(hidden))
            hidden_name_ = hidden;
    }
    if (std::rename(hidden_name_.c_str(), name.c_str()) != 0) fail();
    hidden_name_.clear();
}

}  // namespace throng
