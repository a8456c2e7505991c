#include "io/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

namespace throng {
namespace {

namespace fs = std::filesystem;

/// Saving through a link replaces the file it points to, and keeps the link.
fs::path behind_links(fs::path path) {
    constexpr int longest_chain = 40;
    std::error_code ignored;
    for (int links = 0; links < longest_chain && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

std::string temporary_name() {
    static std::atomic<unsigned> made = 0;
    return ".throng-" + std::to_string(getpid()) + '-' + std::to_string(made++) + ".tmp";
}

/// Makes a rename survive a power cut. Not every file system can, and the file is safe regardless.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

bool OutputFile::is_stream(const fs::path& path) {
    std::error_code ignored;
    return path == "-" || path.empty() ||
           (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    if (path_ == "-") {
        stream_ = stdout;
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
    do {
        temporary_ = destination_.parent_path() / temporary_name();
        stream_ = std::fopen(temporary_.c_str(), "wbxe");
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ != nullptr && fs::exists(old))
        fs::permissions(temporary_, old.permissions(), ignored);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail(errno);
}

void OutputFile::sync() {
    if (std::fflush(stream_) != 0) fail(errno);
    if (!temporary_.empty() && fsync(fileno(stream_)) != 0) fail(errno);
}

void OutputFile::commit() {
    sync();
    if (temporary_.empty()) return;
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
    if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail(errno);
    temporary_.clear();
    sync_folder(destination_.parent_path());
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
