#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// One line of a CSV file, a cell at a time.
class CsvRow {
public:
    /// In digits that read back exactly. An undefined value is an empty cell.
    CsvRow& number(std::optional<double> value);
    CsvRow& whole(std::integral auto value) { return add(std::to_string(value)); }
    /// An apostrophe goes before any that a spreadsheet would take for a formula.
    CsvRow& text(std::string_view text);

    template <class Values>
    CsvRow& numbers(const Values& values) {
        for (const auto& value : values) number(value);
        return *this;
    }
    template <class Texts>
    CsvRow& texts(const Texts& all) {
        for (const auto& each : all) text(each);
        return *this;
    }

    /// With no line end.
    const std::string& cells() const { return cells_; }
    std::string line() const { return cells_ + '\n'; }

private:
    CsvRow& add(std::string_view cell);

    std::string cells_;
    bool is_begun_ = false;
};

}  // namespace throng
