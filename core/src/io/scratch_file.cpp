#include "io/scratch_file.hpp"

#include "base/path.hpp"
#include "platform/process.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

namespace throng {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view hidden_end = ".tmp";

fs::path next_hidden_name() {
    static std::atomic<unsigned> made = 0;
    return path_of(std::string(scratch_prefix) + std::to_string(this_process()) + '-' +
                   std::to_string(made++) + std::string(hidden_end));
}

/// Its writer holds a lock on it, from a moment after it is made. Without locks, only age can tell.
bool is_abandoned(const fs::directory_entry& file) {
    std::error_code unknown;
    const auto age = fs::file_time_type::clock::now() - file.last_write_time(unknown);
    if (unknown || age < 10s || !fs::is_regular_file(file.symlink_status(unknown))) return false;
    try {
        const File::Lock lock = File::open(file).try_lock();
        return lock == File::Lock::Taken || (lock == File::Lock::Unsupported && age > 24h);
    } catch (const FileError&) {
        return false;
    }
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
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        if (name.starts_with(scratch_prefix) && name.ends_with(hidden_end) && is_abandoned(*entry))
            fs::remove(*entry, ignored);
    }
}

}  // namespace

fs::path temporary_folder() {
    // A job on a cluster may inherit a TMPDIR that is not there.
    std::error_code unusable;
    const fs::path folder = fs::temp_directory_path(unusable);
    return unusable ? "/tmp" : folder;
}

ScratchFile::ScratchFile(fs::path folder) : folder_(folder.empty() ? "." : std::move(folder)) {
    clear_leftovers(folder_);
    std::optional<File> made = File::create_nameless(folder_);
    while (!made) {
        hidden_name_ = folder_ / next_hidden_name();
        made = File::create(hidden_name_);
    }
    file_ = std::move(*made);
    file_.try_lock();
}

ScratchFile::~ScratchFile() {
    file_ = File();
    std::error_code ignored;
    if (!hidden_name_.empty()) fs::remove(hidden_name_, ignored);
}

void ScratchFile::pour(FunctionRef<void(std::string_view)> take) {
    constexpr std::size_t piece_size = std::size_t{1} << 20U;
    std::string piece;
    for (std::uint64_t done = 0; !(piece = file_.read(done, piece_size)).empty();
         done += piece.size())
        take(piece);
}

void ScratchFile::become(const fs::path& name) {
    if (hidden_name_.empty() && file_.link_as(name)) return;
    // Only a rename can take an old file's place.
    while (hidden_name_.empty()) {
        if (const fs::path hidden = folder_ / next_hidden_name(); file_.link_as(hidden))
            hidden_name_ = hidden;
    }
    rename_over(hidden_name_, name);
    hidden_name_.clear();
}

}  // namespace throng
