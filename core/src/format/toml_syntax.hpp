#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace throng {

/// Parses UTF-8 text as TOML. Throws InputError, with the line and, for the slips that people
/// commonly make, their name.
toml::table parse_toml(std::string_view text, const std::string& source);

}  // namespace throng
