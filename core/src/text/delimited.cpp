#include "text/delimited.hpp"

#include "text/spelling.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Takes a quoted cell off the front of `rest`.
std::optional<std::string> take_quoted(std::string_view& rest) {
    std::string cell;
    while (true) {
        const std::size_t closer = rest.find('"', 1);
        if (closer == std::string_view::npos) return std::nullopt;
        cell += rest.substr(1, closer - 1);
        rest.remove_prefix(closer + 1);
        if (!rest.starts_with('"')) return cell;
        cell += '"';
    }
}

}  // namespace

std::optional<std::vector<std::string>> split_cells(std::string_view line, char delimiter) {
    const std::string ends = delimiter == ' ' ? " \t" : std::string(1, delimiter);
    const std::string_view padding = delimiter == '\t' ? " " : " \t";
    std::vector<std::string> cells;
    while (true) {
        line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
        if (line.empty() || (line.starts_with('#') && (cells.empty() || delimiter == ' '))) break;
        std::optional<std::string> cell = line.starts_with('"') ? take_quoted(line) : "";
        if (!cell) return std::nullopt;

        const std::size_t end =
            line.starts_with('{') ? line.size() : std::min(line.find_first_of(ends), line.size());
        const std::size_t comment = line.substr(0, end).find(" # ");
        *cell += line.substr(0, std::min(end, comment));
        cells.emplace_back(trimmed(*cell));
        if (comment < end) break;
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

}  // namespace throng
