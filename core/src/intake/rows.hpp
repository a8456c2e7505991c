#pragma once

#include "intake/interview.hpp"

namespace throng::intake {

struct Row {
    /// Where it begins.
    std::size_t line = 0;
    std::string_view text;
    /// Trimmed, and without empty ones at the end.
    std::vector<std::string> cells;

    /// Empty past the end.
    std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
    /// In a table, some such rows are not.
    bool looks_like_comment() const { return text.starts_with('#') || text.starts_with('%'); }
    std::size_t filled_cells() const;
};

/// The rows of a table, less the empty ones. It is CSV, and also what no CSV library reads: a
/// delimiter of ' ' is any run of spaces and tabs, a cell that starts with `{` runs to the end of
/// the line, and a comment may follow a number.
class Rows {
public:
    static constexpr std::size_t most_cells = 20'000;

    Rows(std::string_view text, char delimiter, const Interview& interview)
        : text_(text), delimiter_(delimiter), interview_(&interview) {}

    /// False at the end. Throws InputError if a quote is never closed.
    bool next(Row& row);
    /// The same, passing over what looks like a comment.
    bool next_but_comments(Row& row);
    /// From one that has been read.
    Rows from(const Row& row) const;
    char delimiter() const { return delimiter_; }

private:
    std::string_view text_;
    char delimiter_;
    const Interview* interview_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

/// The top of a table, from which its layout is judged.
struct TableHead {
    static constexpr std::size_t most_titles = 5;

    /// Finds the delimiter.
    TableHead(std::string_view text, const Interview& interview);

    Rows rows;
    /// Those above the first row.
    std::vector<Row> comments;
    std::vector<Row> first_rows;
};

/// As "#DIV/0!", which would pass for the start of a comment.
bool is_spreadsheet_error(std::string_view cell);

/// For the preview.
void show_first_rows(const TableHead& head, Interview& interview);

/// The row, and then what is wrong with it.
std::string about(const Row& row, const std::string& problem);

}  // namespace throng::intake
