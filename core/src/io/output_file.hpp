#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace throng {

/// A file that appears whole or not at all. It is written beside its destination, and `commit`
/// syncs it and renames it into place; until then, and after any failure, an old file is untouched.
///
/// "-" is standard output. That, a pipe and a device are written directly.
/// Failures throw std::runtime_error, with the path and the cause.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    /// Whether a path is written directly.
    static bool is_stream(const std::filesystem::path& path);

    void write(std::string_view text);
    /// Does all of `commit` that could find the disk full.
    void sync();
    void commit();

private:
    void open_beside_destination();
    [[noreturn]] void fail(int error_number) const;

    std::filesystem::path path_;
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    std::FILE* stream_ = nullptr;
};

}  // namespace throng
