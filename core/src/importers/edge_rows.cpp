#include "importers/edge_rows.hpp"

#include "text/delimited.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng::edge_rows {

bool may_part_thousands(std::string_view number, char mark) {
    if (number.starts_with('-')) number.remove_prefix(1);
    const std::size_t at = number.find(mark);
    return at >= 1 && at <= 3 && number.size() == at + 4 && !number.starts_with('0') &&
           number.find_first_of("eE") == std::string_view::npos;
}

std::optional<double> parse_weight(std::string text, char delimiter) {
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
        if (may_part_thousands(text, ',') && delimiter != ';') return std::nullopt;
        text[comma] = '.';
    }
    return parse_number(text);
}

std::string weight_in_dictionary(std::string_view dictionary) {
    if (!dictionary.ends_with('}')) return std::string(dictionary);
    const std::size_t key = std::min(dictionary.find("'weight':"), dictionary.find("\"weight\":"));
    if (key == std::string_view::npos) return "1";
    std::string_view value = dictionary.substr(dictionary.find(':', key) + 1);
    value = value.substr(0, std::min({value.find(", "), value.find(",'"), value.find(",\""),
                                      value.find_first_of(")}")}));
    return std::string(trimmed(value.substr(value.find('(') + 1)));
}

char delimiter_of(std::string_view line) {
    const Cells words = split_cells(line, ' ').value_or(Cells());
    // In "0 1 2,5" and "0 1 {'a': 1, 'b': 2}" the comma parts no columns.
    const bool only_weight_has_marks =
        words.size() == 3 && (words[0] + words[1]).find_first_of(",;") == std::string::npos &&
        (words[2].starts_with('{') || parse_weight(words[2], ';'));
    for (const char delimiter : {'\t', ';', ','}) {
        if (delimiter != '\t' && only_weight_has_marks) break;
        if (split_cells(line, delimiter).value_or(Cells()).size() > 1) return delimiter;
    }
    return ' ';
}

bool is_parted_by_spaces(std::string_view line) {
    const Cells cells = split_cells(line, '\t').value_or(Cells());
    const Cells words = split_cells(line, ' ').value_or(Cells());
    const auto is_number = [](const std::string& word) { return parse_number(word).has_value(); };
    return cells.size() < 2 ||
           (words.size() > cells.size() && std::ranges::all_of(words, is_number));
}

std::optional<Layout> header_in(std::string_view line) {
    const char delimiter = delimiter_of(line);
    const Cells cells = split_cells(line, delimiter).value_or(Cells());
    const auto column = [&](const Names& names) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(
            cells, [&](const std::string& cell) { return find_name(cell, names).has_value(); });
        return found != cells.end() ? std::optional<std::size_t>(found - cells.begin())
                                    : std::nullopt;
    };
    const auto from = column({"source", "from", "src", "node1", "node_1"});
    const auto to = column({"target", "to", "dst", "node2", "node_2"});
    if (!from || !to) return std::nullopt;
    return Layout{delimiter,        *from,       *to, column({"weight", "weights", "value"}),
                  column({"type"}), cells.size()};
}

}  // namespace throng::edge_rows
