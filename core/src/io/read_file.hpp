#pragma once

#include "base/limits.hpp"

#include <filesystem>
#include <fstream>
#include <string>

namespace throng {

/// Throws InputError, with the cause, if it cannot be opened.
std::ifstream open_for_reading(const std::filesystem::path& path);

/// A file's bytes. Throws InputError if it cannot be read or is over the size limit.
std::string read_file(const std::filesystem::path& path,
                      std::size_t megabytes = limits::file_megabytes);

/// Throws InputError if `bytes` is over the size limit.
void check_file_size(std::uintmax_t bytes, const std::string& source,
                     std::size_t megabytes = limits::file_megabytes);

}  // namespace throng
