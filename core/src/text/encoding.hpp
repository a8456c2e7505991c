#pragma once

#include <string>
#include <string_view>

namespace throng {

/// A text file's bytes as UTF-8 with `\n` line ends. Takes UTF-8 and UTF-16, with or without a
/// byte-order mark. Anything else throws InputError, which names `source` and the line.
std::string decode_text(std::string_view bytes, const std::string& source);

bool is_utf8(std::string_view text);

}  // namespace throng
