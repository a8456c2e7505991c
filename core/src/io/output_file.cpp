#include "io/output_file.hpp"

#include <system_error>
#include <utility>

namespace throng {

namespace fs = std::filesystem;

std::runtime_error unwritable(const fs::path& name, const std::string& cause) {
    return std::runtime_error(name.string() + ": cannot be written: " + cause);
}

bool OutputFile::is_stream(const fs::path& path) {
    return path == "-" || is_device(path);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    if (path_.empty()) throw unwritable(path_, "it has no name");
    if (fs::is_directory(path_, ignored)) throw unwritable(path_, "this is a folder, not a file");
    attempt([&] {
        if (is_stream(path_)) {
            stream_ = path_ == "-" ? File::standard_output() : File::open_device(path_);
            return;
        }
        destination_ = behind_links(path_);
        const bool has_old_file = fs::exists(destination_, ignored);
        // Renaming would replace even a file that its owner has made read-only.
        if (has_old_file) check_writable(destination_);
        scratch_.emplace(destination_.parent_path());
        if (has_old_file) file().keep_as_private_as(destination_);
    });
}

void OutputFile::write(std::string_view text) {
    attempt([&] { file().append(text); });
}

void OutputFile::sync() {
    attempt([&] { scratch_ ? file().sync() : file().flush(); });
}

void OutputFile::commit() {
    sync();
    if (!scratch_) return;
    attempt([&, &scratch = *scratch_] {
        if (scratch.file().take_identity_of(destination_)) {
            scratch.become(destination_);
        } else {
            copy_over_destination(scratch);
        }
    });
    scratch_.reset();
    sync_folder(destination_.parent_path());
}

void OutputFile::copy_over_destination(ScratchFile& scratch) {
    File old = File::open(destination_);
    fs::path spare = destination_;
    std::error_code ignored;
    do {
        spare += ".saving";
    } while (fs::exists(spare, ignored));
    scratch.become(spare);
    sync_folder(destination_.parent_path());

    try {
        old.resize(0);
        scratch.pour([&](std::string_view piece) { old.append(piece); });
        old.sync();
    } catch (const FileError&) {
        throw std::runtime_error(path_.string() +
                                 ": could not be written to its end. All of it is in " +
                                 spare.string());
    }
    fs::remove(spare, ignored);
}

void OutputFile::attempt(FunctionRef<void()> work) const {
    try {
        work();
    } catch (const FileError& error) {
        std::error_code ignored;
        const bool has_old_file = !destination_.empty() && fs::exists(destination_, ignored);
        throw unwritable(
            path_ == "-" ? "standard output" : path_,
            error.what() + std::string(has_old_file ? ". The old file is unchanged." : ""));
    }
}

}  // namespace throng
