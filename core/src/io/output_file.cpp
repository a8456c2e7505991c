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
            stream_ = path_ == "-" ? File::standard_output() : File::open_for_writing(path_);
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
    attempt([&, &scratch = *scratch_] { replace_destination(scratch); });
    scratch_.reset();
    sync_folder(destination_.parent_path());
}

fs::path OutputFile::keep_as_spare(ScratchFile& scratch) const {
    fs::path spare = destination_;
    std::error_code ignored;
    do {
        spare += ".saving";
    } while (fs::exists(spare, ignored));
    scratch.become(spare);
    sync_folder(destination_.parent_path());
    return spare;
}

void OutputFile::replace_destination(ScratchFile& scratch) {
    File old;
    try {
        if (scratch.file().take_identity_of(destination_)) {
            scratch.become(destination_);
            return;
        }
        old = File::open_for_writing(destination_);
    } catch (const FileError& error) {
        // It may have taken hours to make.
        throw unwritable(path_, error.what() + (". What was to go there is in " +
                                                keep_as_spare(scratch).string()));
    }

    const fs::path spare = keep_as_spare(scratch);
    try {
        old.resize(0);
        scratch.pour([&](std::string_view piece) { old.append(piece); });
        old.sync();
    } catch (const FileError&) {
        throw std::runtime_error(path_.string() +
                                 ": could not be written to its end. All of it is in " +
                                 spare.string());
    }
    std::error_code ignored;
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
