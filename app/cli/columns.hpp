#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace throng::app {

using TextRow = std::vector<std::string>;

/// Rows of ASCII cells, padded so that their columns line up.
inline std::string in_columns(const std::vector<TextRow>& rows) {
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t cell = 0; cell < row.size(); ++cell)
            widths[cell] = std::max(widths[cell], row[cell].size());
    }
    std::string text;
    for (const TextRow& row : rows) {
        for (std::size_t cell = 0; cell < row.size(); ++cell) {
            text += row[cell];
            if (cell + 1 < row.size()) text.append(widths[cell] - row[cell].size() + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

}  // namespace throng::app
