#include "text/csv.hpp"

#include "text/numbers.hpp"

#include <utility>

namespace throng {

CsvRow& CsvRow::number(std::optional<double> value) {
    return add(value ? exact(*value) : "");
}

CsvRow& CsvRow::text(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string_view::npos &&
                            std::string_view("=+-@").find(text[first]) != std::string_view::npos;
    std::string cell = is_formula ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    // A semicolon or a tab is the delimiter on some desktops.
    return add(text.find_first_of(",;\t\"\r\n") == std::string_view::npos ? cell
                                                                          : '"' + cell + '"');
}

CsvRow& CsvRow::add(std::string_view cell) {
    if (std::exchange(is_begun_, true)) cells_ += ',';
    cells_ += cell;
    return *this;
}

}  // namespace throng
