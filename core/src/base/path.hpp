#pragma once

#include <filesystem>
#include <string_view>

namespace throng {

/// The inverse of `path.string()`: UTF-8 on Windows, and elsewhere any bytes. A path's own
/// constructor does not serve, since GCC 12 on Windows reads the text as Latin-1.
inline std::filesystem::path path_of(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

}  // namespace throng
