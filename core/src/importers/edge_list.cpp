#include "importers/edge_list.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "format/toml_limits.hpp"
#include "importers/edge_rows.hpp"
#include "text/delimited.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace throng {
namespace {

using namespace edge_rows;

constexpr std::size_t most_title_lines = 5;

struct Line {
    std::size_t number;
    std::string_view text;
};

struct Row {
    Line line;
    std::string from;
    std::string to;
    double weight = 1;
    /// Unless the list does not say.
    std::optional<bool> directed;
    std::string weight_as_written;
};

/// Those that are not blank, a comment, or a spreadsheet's empty row. It stops once there are
/// surely too many.
std::vector<Line> lines_of(std::string_view text) {
    std::vector<Line> lines;
    constexpr std::size_t too_many = limits::edges + most_title_lines + 2;
    for (std::size_t number = 1; !text.empty() && lines.size() < too_many; ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t first = line.find_first_not_of(" \t,;\"");
        if (first != std::string_view::npos && !trimmed(line).starts_with('#'))
            lines.push_back({number, line});
    }
    return lines;
}

class EdgeListReader {
public:
    explicit EdgeListReader(const std::string& source) : source_(source) {}

    EdgeList read(std::string_view text) {
        const std::vector<Line> lines = lines_of(text);
        const std::span<const Line> body = std::span(lines).subspan(find_layout(lines));
        if (body.empty())
            throw InputError(Cause::Missing,
                             "there are no edges; each row should name two nodes, as in 0 1",
                             {source_});
        if (body.size() > limits::edges)
            throw InputError(Cause::OverLimit, too_many_edges(), {source_});
        for (const Line& line : body) rows_.push_back(read_row(line));
        check_decimal_marks();
        number_nodes();
        add_edges();
        return std::move(list_);
    }

private:
    InputError fault_in(const Line& line, const std::string& problem) const {
        return {
            Cause::Malformed, excerpt(trimmed(line.text)) + ": " + problem, {source_, line.number}};
    }
    std::string about(const Line& line, const std::string& problem) const {
        return fault_in(line, problem).what();
    }
    [[noreturn]] void fail(const Line& line, const std::string& problem) const {
        throw fault_in(line, problem);
    }

    /// Returns how many lines come before the first edge.
    std::size_t find_layout(std::span<const Line> lines) {
        for (std::size_t index = 0; index < std::min(lines.size(), most_title_lines + 1); ++index) {
            const auto header = header_in(lines[index].text);
            if (!header) continue;
            layout_ = *header;
            for (const Line& title : lines.first(index))
                list_.warnings.push_back(about(title, "left out, as a title above the header"));
            if (!layout_.weight && layout_.width > (layout_.type ? 3U : 2U)) {
                list_.warnings.push_back(
                    about(lines[index], "no column is called Weight, so every weight is 1"));
            }
            return index + 1;
        }
        if (lines.empty()) return 0;
        const Cells first =
            split_cells(lines[0].text, delimiter_of(lines[0].text)).value_or(Cells());
        const auto is_heading = [](const std::string& cell) {
            return find_name(cell, Names{"source", "target", "weight"}).has_value();
        };
        if (std::ranges::count_if(first, is_heading) > 1)
            fail(lines[0], "the header needs both a Source and a Target column");
        const auto starts_with_digit = [](const Line& line) {
            return trimmed(line.text).find_first_of("0123456789") == 0;
        };
        const bool has_heading =
            lines.size() > 2 &&
            lines[0].text.find_first_of("0123456789") == std::string_view::npos &&
            std::ranges::all_of(lines.subspan(1), starts_with_digit);
        if (has_heading)
            list_.warnings.push_back(
                about(lines[0], "left out, as a heading above numbered nodes"));
        layout_.delimiter = delimiter_of(lines[has_heading ? 1 : 0].text);
        return has_heading ? 1 : 0;
    }

    Row read_row(const Line& line) const {
        const bool spaced = layout_.delimiter == '\t' && is_parted_by_spaces(line.text);
        auto split = split_cells(line.text, spaced ? ' ' : layout_.delimiter);
        if (!split) fail(line, "a quote is never closed");
        Cells& cells = *split;
        if (cells.size() > layout_.width) {
            fail(line, "there are " + std::to_string(cells.size()) + " cells, and should be " +
                           std::to_string(layout_.width) +
                           " at most; look for a decimal comma, or a name that needs quotes");
        }
        cells.resize(layout_.width);
        Row row{line, cells[layout_.from], cells[layout_.to]};
        if (row.from.empty() || row.to.empty())
            fail(line, "an edge needs two nodes, parted as in the other rows");

        if (layout_.weight && !cells[*layout_.weight].empty()) {
            const std::string& cell = cells[*layout_.weight];
            const std::string text = cell.starts_with('{') ? weight_in_dictionary(cell) : cell;
            const auto weight = parse_weight(text, layout_.delimiter);
            if (!weight || !Range{-limits::weight, limits::weight}.contains(*weight)) {
                fail(line, "the weight " + in_quotes(text) +
                               " must be a number within plus or minus " + rounded(limits::weight) +
                               comma_advice(text));
            }
            row.weight = *weight + 0.0;
            row.weight_as_written = text;
        }
        if (layout_.type && !cells[*layout_.type].empty()) {
            const auto type = find_name(cells[*layout_.type], Names{"undirected", "directed"});
            if (!type) fail(line, "the type must be Directed or Undirected");
            row.directed = *type == 1;
        }
        return row;
    }

    /// A spreadsheet that writes 2,5 writes 1.500 for fifteen hundred.
    void check_decimal_marks() const {
        const auto is_plainly_decimal = [&](char mark) {
            return std::ranges::any_of(rows_, [&](const Row& row) {
                return row.weight_as_written.find(mark) != std::string::npos &&
                       !may_part_thousands(row.weight_as_written, mark);
            });
        };
        const bool points = is_plainly_decimal('.');
        const bool doubt_points = is_plainly_decimal(',') || (layout_.delimiter == ';' && !points);
        for (const Row& row : rows_) {
            const std::string& weight = row.weight_as_written;
            if ((doubt_points && may_part_thousands(weight, '.')) ||
                (points && may_part_thousands(weight, ',')))
                fail(row.line, "the weight " + in_quotes(weight) +
                                   " could be thousands or a decimal; write thousands without a "
                                   "mark, or add a 0 to a decimal");
        }
    }

    /// Whole numbers keep their order; other labels are numbered as they first appear.
    void number_nodes() {
        std::vector<std::string> labels;
        for (const Row& row : rows_) {
            for (const std::string* label : {&row.from, &row.to}) {
                if (ids_.try_emplace(*label, labels.size()).second) labels.push_back(*label);
            }
        }
        std::map<std::int64_t, std::vector<std::string>> spellings;
        for (const std::string& label : labels) {
            const auto number = parse_whole_number(label);
            if (!number) {
                list_.network.labels = labels;
                return;
            }
            spellings[*number].push_back(label);
        }
        labels.clear();
        for (const auto& [number, spelt] : spellings) {
            for (const std::string& label : spelt) ids_[label] = labels.size();
            labels.push_back(std::to_string(number));
        }
        const bool are_ids =
            spellings.begin()->first == 0 && spellings.rbegin()->first == std::ssize(labels) - 1;
        if (!are_ids) list_.network.labels = labels;
    }

    void add_edges() {
        list_.directed =
            std::ranges::any_of(rows_, [](const Row& row) { return row.directed.value_or(false); });
        std::map<std::pair<std::size_t, std::size_t>, const Row*> seen;
        const auto add = [&](std::size_t from, std::size_t to, const Row& row) {
            const auto [earlier, is_new] = seen.try_emplace({from, to}, &row);
            if (is_new) list_.network.edges.push_back({from, to, row.weight});
            if (earlier->second->weight != row.weight) {
                fail(row.line, "line " + std::to_string(earlier->second->line.number) +
                                   " gives this edge another weight");
            }
        };
        for (const Row& row : rows_) {
            add(ids_[row.from], ids_[row.to], row);
            if (list_.directed && row.directed == false) add(ids_[row.to], ids_[row.from], row);
        }
    }

    const std::string& source_;
    Layout layout_;
    std::vector<Row> rows_;
    std::unordered_map<std::string, std::size_t> ids_;
    EdgeList list_;
};

}  // namespace

EdgeList parse_edge_list(std::string_view bytes, const std::string& source) {
    return EdgeListReader(source).read(decode_text(bytes, source));
}

}  // namespace throng
