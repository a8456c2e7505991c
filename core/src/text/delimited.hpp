#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// Splits one line of a table. A delimiter of ' ' stands for any run of spaces and tabs.
///
/// A cell may be in double quotes, as in CSV, and one that starts with `{` runs to the end of the
/// line. Cells are trimmed, and empty ones at the end are dropped. A `#` starts a comment at the
/// front of the line, or after a space. Nothing if a quote is never closed.
std::optional<std::vector<std::string>> split_cells(std::string_view line, char delimiter);

}  // namespace throng
