#pragma once

#include <string>
#include <string_view>

namespace throng {

/// Throws InputError if the text is nested too deeply, or lists too many agents, edges or vertices.
/// It is quick, where the parser would take seconds and gigabytes, or run out of stack.
void check_toml_limits(std::string_view text, const std::string& source);

// The same refusals, for a reader that has counted for itself.
std::string too_many_agents();
std::string too_many_edges();

/// Where the string that opens at `start` ends. One that never does is left to the parser.
std::size_t end_of_string(std::string_view text, std::size_t start);

}  // namespace throng
