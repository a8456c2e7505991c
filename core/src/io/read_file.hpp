#pragma once

#include <filesystem>
#include <string>

namespace throng {

/// A file's bytes. Throws InputError if it cannot be read or is over the size limit.
std::string read_file(const std::filesystem::path& path);

/// Throws InputError if `bytes` is over the size limit.
void check_file_size(std::uintmax_t bytes, const std::string& source);

}  // namespace throng
