#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The ways in which programs and people write the rows of an edge list.

namespace throng::edge_rows {

using Cells = std::vector<std::string>;

/// Which cell of a row holds what.
struct Layout {
    char delimiter = ' ';
    std::size_t from = 0;
    std::size_t to = 1;
    std::optional<std::size_t> weight = 2;
    std::optional<std::size_t> type;
    std::size_t width = 3;
};

/// As in 1.500, and not in 1.5, 0.500 or 1234.500.
bool may_part_thousands(std::string_view number, char mark);

/// Takes a decimal comma too, unless it might be parting thousands.
std::optional<double> parse_weight(std::string text, char delimiter);

/// The text of the weight in one of NetworkX's dictionaries, such as {'weight': np.float64(2.0)}.
std::string weight_in_dictionary(std::string_view dictionary);

char delimiter_of(std::string_view line);

/// Someone typing may mix tabs and spaces, even between the numbers of one row.
bool is_parted_by_spaces(std::string_view line);

std::optional<Layout> header_in(std::string_view line);

}  // namespace throng::edge_rows
