#include "intake/rows.hpp"

#include "text/numbers.hpp"

#include <algorithm>

namespace throng::intake {
namespace {

constexpr std::size_t rows_in_head = 20;
constexpr std::size_t nowhere = std::string_view::npos;

bool is_number(std::string_view text) {
    return parse_number(text).has_value();
}

/// Takes one row off the front of a text.
class Splitter {
public:
    Splitter(std::string_view text, char delimiter, std::vector<std::string>& cells)
        : text_(text), delimiter_(delimiter), cells_(cells) {}

    /// Where the row ends, or nothing if a quote is never closed.
    std::optional<std::size_t> split() {
        cells_.clear();
        find_line_end();
        while (cells_.size() <= Rows::most_cells) {
            while (at_ < line_end_ && is_padding(text_[at_])) ++at_;
            if (at_ >= line_end_ || starts_comment()) break;
            std::string& cell = cells_.emplace_back();
            if (text_[at_] == '"' && !take_quoted(cell)) return std::nullopt;
            take_plain(cell);
        }
        if (cells_.size() > Rows::most_cells &&
            trimmed(rest_of_line()).find_first_not_of(delimiter_) != nowhere)
            return line_end_;
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
        return line_end_;
    }

private:
    void find_line_end() { line_end_ = std::min(text_.find('\n', at_), text_.size()); }
    std::string_view rest_of_line() const {
        return text_.substr(0, line_end_).substr(std::min(at_, line_end_));
    }
    bool is_padding(char letter) const {
        return letter == ' ' || (letter == '\t' && delimiter_ != '\t');
    }
    bool is_delimiter(char letter) const {
        return letter == delimiter_ || (delimiter_ == ' ' && letter == '\t');
    }
    bool starts_comment() const {
        return delimiter_ == ' ' && text_[at_] == '#' &&
               (cells_.size() >= 2 || (!cells_.empty() && rest_of_line().starts_with("# ")));
    }

    bool take_quoted(std::string& cell) {
        while (true) {
            const std::size_t closer = text_.find('"', at_ + 1);
            if (closer == nowhere) return false;
            cell += text_.substr(at_ + 1, closer - at_ - 1);
            at_ = closer + 1;
            if (!text_.substr(at_).starts_with('"')) break;
            cell += '"';
        }
        if (at_ <= line_end_) return true;
        // Or a stray quote would swallow every row up to the next.
        find_line_end();
        return delimiter_ != ' ' && (at_ == line_end_ || is_delimiter(text_[at_]));
    }

    void take_plain(std::string& cell) {
        std::string_view plain = rest_of_line();
        if (!plain.starts_with('{')) {
            plain = plain.substr(0, std::ranges::find_if(plain, [&](char letter) {
                                        return is_delimiter(letter);
                                    }) - plain.begin());
        }
        at_ += plain.size() + 1;
        const std::size_t comment = plain.find(" # ");
        if (comment != nowhere && cells_.size() > 1 && cells_.front().find(" # ") == nowhere &&
            (is_number(plain.substr(0, comment)) || plain.starts_with('{'))) {
            plain = plain.substr(0, comment);
            at_ = line_end_;
        }
        cell =
            cell.empty() ? std::string(trimmed(plain)) : std::string(trimmed(cell.append(plain)));
    }

    std::string_view text_;
    char delimiter_;
    std::vector<std::string>& cells_;
    std::size_t at_ = 0;
    std::size_t line_end_ = 0;
};

std::vector<std::string> cells_of(std::string_view line, char delimiter) {
    std::vector<std::string> cells;
    Splitter(line, delimiter, cells).split();
    return cells;
}

/// Someone typing may mix tabs and spaces, even between the numbers of one row.
void part_by_spaces_too(Row& row) {
    if (row.text.find(' ') == nowhere) return;
    std::vector<std::string> words = cells_of(row.text, ' ');
    if (words.size() > row.cells.size() && std::ranges::all_of(words, is_number))
        row.cells = std::move(words);
}

/// In "0 1 2,5", "0;1;2,5" and "0 1 {'a': 1, 'b': 2}" the commas part no columns.
bool has_commas_only_in_weights(std::string_view line) {
    return std::ranges::any_of(std::array{' ', ';'}, [&](char delimiter) {
        std::vector<std::string> cells = cells_of(line, delimiter);
        const auto is_whole = [](std::string& cell) {
            if (cell.find(',') == nowhere || cell.starts_with('{')) return true;
            const bool is_decimal = is_digit(cell.back()) && cell.front() != ',';
            std::ranges::replace(cell, ',', '.');
            return is_decimal && is_number(cell);
        };
        return cells.size() >= 3 && std::ranges::all_of(cells, is_whole);
    });
}

/// How many of the first rows it parts; 0 if that may be chance.
std::size_t rows_parted(std::string_view text, char delimiter) {
    std::size_t rows = 0;
    std::size_t parted = 0;
    bool parts_last = false;
    std::vector<std::string> cells;
    for (std::size_t lines = 0; !text.empty() && rows < rows_in_head && lines < 10'000; ++lines) {
        std::string_view row = text.substr(0, text.find('\n'));
        const std::size_t first = row.find_first_not_of(" \t,;|\"");
        if (first != nowhere && !Row{.text = trimmed(row)}.looks_like_comment()) {
            const auto end = Splitter(text, delimiter, cells).split();
            row = text.substr(0, end.value_or(row.size()));
            parts_last = cells.size() > 1 && (delimiter != ',' || !has_commas_only_in_weights(row));
            parted += parts_last ? 1 : 0;
            ++rows;
        }
        text.remove_prefix(std::min(row.size() + 1, text.size()));
    }
    const bool is_below_titles = parts_last && (parted > 1 || rows == 2);
    return is_below_titles || 2 * parted + (delimiter != ',' ? 1 : 0) > rows ? parted : 0;
}

char delimiter_of(std::string_view text) {
    char best = ' ';
    std::size_t most = 0;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        const std::size_t parted = rows_parted(text, delimiter);
        if (parted > most) best = delimiter;
        most = std::max(most, parted);
    }
    return best;
}

}  // namespace

std::size_t Row::filled_cells() const {
    return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
}

bool Rows::next(Row& row) {
    while (at_ < text_.size()) {
        interview_->progress().at(static_cast<double>(at_) / static_cast<double>(text_.size()));
        const std::string_view rest = text_.substr(at_);
        row.line = line_;
        row.text = rest.substr(0, rest.find('\n'));
        const bool may_be_comment = Row{.text = trimmed(row.text)}.looks_like_comment();
        const auto end = Splitter(may_be_comment ? row.text : rest, delimiter_, row.cells).split();
        if (!end && !may_be_comment)
            interview_->fail(row.line, about(row, "a quote is never closed"));
        if (row.cells.size() > most_cells && !may_be_comment)
            interview_->fail(row.line, "the limit is " + grouped(most_cells) + " cells in a row",
                             Cause::OverLimit);
        if (end && *end > row.text.size()) {
            row.text = rest.substr(0, *end);
            line_ += std::ranges::count(row.text, '\n');
        }
        at_ += row.text.size() + 1;
        ++line_;
        if (may_be_comment) row.text = trimmed(row.text);
        if (delimiter_ == '\t') part_by_spaces_too(row);
        if (row.text.find_first_not_of(" \t,;\"") != nowhere && !row.cells.empty()) return true;
    }
    return false;
}

bool Rows::next_but_comments(Row& row) {
    while (next(row)) {
        if (!row.looks_like_comment()) return true;
    }
    return false;
}

Rows Rows::from(const Row& row) const {
    Rows later = *this;
    later.at_ = row.text.data() - text_.data();
    later.line_ = row.line;
    return later;
}

TableHead::TableHead(std::string_view text, const Interview& interview)
    : rows(text, delimiter_of(text), interview) {
    Rows reader = rows;
    for (Row row; first_rows.size() < rows_in_head && reader.next(row);) {
        if (!row.looks_like_comment()) {
            first_rows.push_back(row);
        } else if (first_rows.empty() && comments.size() < rows_in_head) {
            comments.push_back(row);
        }
    }
}

bool is_spreadsheet_error(std::string_view cell) {
    if (!cell.starts_with('#') || cell.size() < 4) return false;
    const auto is_of_prose = [](char letter) {
        return letter == ' ' || (letter >= 'a' && letter <= 'z');
    };
    return cell == "#N/A" || ((cell.ends_with('!') || cell.ends_with('?')) &&
                              std::ranges::none_of(cell, is_of_prose));
}

void show_first_rows(const TableHead& head, Interview& interview) {
    constexpr std::size_t most_columns = 20;
    for (const Row& row : head.first_rows) {
        std::vector<std::string>& cells = interview.glimpse().rows.emplace_back(row.cells);
        cells.resize(std::min(cells.size(), most_columns));
    }
}

std::string about(const Row& row, const std::string& problem) {
    return excerpt(trimmed(row.text)) + ": " + problem;
}

}  // namespace throng::intake
