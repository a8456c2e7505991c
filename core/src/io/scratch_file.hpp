#pragma once

#include "base/function_ref.hpp"
#include "platform/file.hpp"

namespace throng {

std::filesystem::path temporary_folder();

/// A file that has no name, and so is gone however the program ends. Where the file system has no
/// such thing it has a hidden one, which the next program to write in that folder clears away.
/// Failures throw FileError.
class ScratchFile {
public:
    explicit ScratchFile(std::filesystem::path folder);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile(ScratchFile&&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ScratchFile& operator=(ScratchFile&&) = delete;
    ~ScratchFile();

    File& file() { return file_; }
    /// By which another program can open it.
    std::filesystem::path path() const { return file_.alias().value_or(hidden_name_); }
    /// Hands over all that it holds, a piece at a time.
    void pour(FunctionRef<void(std::string_view)> take);
    /// Gives it a name in its folder, in place of any file that has it.
    void become(const std::filesystem::path& name);

private:
    std::filesystem::path folder_;
    /// Empty while it has none.
    std::filesystem::path hidden_name_;
    File file_;
};

}  // namespace throng
