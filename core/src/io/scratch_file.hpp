#pragma once

#include <filesystem>

namespace throng {

/// A file that has no name, and so is gone however the program ends. Where the file system has no
/// such thing it has a hidden one, which the next program to write in that folder clears away.
class ScratchFile {
public:
    /// Throws std::system_error if the folder cannot be written.
    explicit ScratchFile(std::filesystem::path folder);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile(ScratchFile&&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ScratchFile& operator=(ScratchFile&&) = delete;
    ~ScratchFile();

    int descriptor() const { return descriptor_; }
    /// By which this program or another can open it.
    std::filesystem::path path() const;
    /// Gives it a name in its folder, in place of any file that has it. Throws std::system_error.
    void become(const std::filesystem::path& name);

private:
    std::filesystem::path folder_;
    /// Empty while it has none.
    std::filesystem::path hidden_name_;
    int descriptor_ = -1;
};

}  // namespace throng
