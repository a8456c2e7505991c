#pragma once

#include "io/scratch_file.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace throng {

/// "NAME: cannot be written: CAUSE".
std::runtime_error unwritable(const std::filesystem::path& name, const std::string& cause);

/// A file that appears whole or not at all. It is written beside its destination, and `commit`
/// syncs it and renames it into place; until then, and after any failure, an old file is untouched.
///
/// It keeps the old file's owner, group, permissions and access list. Where a new file
/// cannot have them all, `commit` copies it over the old one instead, and meanwhile it is
/// NAME.saving.
///
/// "-" is standard output. That, /dev/stdout and its like, a pipe and a device are written
/// directly. Failures throw std::runtime_error, with the path and the cause.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile() = default;

    /// Whether a path is written directly.
    static bool is_stream(const std::filesystem::path& path);

    void write(std::string_view text);
    /// Does all of `commit` that could find the disk full.
    void sync();
    void commit();

private:
    File& file() { return scratch_ ? scratch_->file() : stream_; }
    void replace_destination(ScratchFile& scratch);
    std::filesystem::path keep_as_spare(ScratchFile& scratch) const;
    /// Adds the path to any FileError.
    void attempt(FunctionRef<void()> work) const;

    std::filesystem::path path_;
    std::filesystem::path destination_;
    std::optional<ScratchFile> scratch_;
    File stream_;
};

}  // namespace throng
