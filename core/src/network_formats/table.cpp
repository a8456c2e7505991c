// The ways in which programs and people write a network as a table.

#include "intake/decimals.hpp"
#include "network_formats/edge_columns.hpp"
#include "network_formats/matrix.hpp"
#include "network_formats/readers.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng::networks {
namespace {

using intake::Row;
using intake::Rows;
using intake::TableHead;

/// In the order of the options.
enum class TableKind : std::uint8_t { Edges, Matrix, Neighbours };

/// What KONECT and SNAP say in their comments.
struct Preamble {
    Direction direction = Direction::Unsaid;
    bool is_konect = false;
    /// Each side then counts its nodes from 1.
    bool is_bipartite = false;
};

Preamble preamble_of(const TableHead& head) {
    for (const Row& comment : head.comments) {
        const std::string text = lower_case(trimmed(comment.text.substr(1)));
        const std::string word = text.substr(0, text.find_first_of(" \t,;"));
        if (comment.text.starts_with('%') && (word == "sym" || word == "asym" || word == "bip"))
            return {word == "asym" ? Direction::OneWay : Direction::BothWays, true, word == "bip"};
        if (text.starts_with("directed graph")) return {Direction::OneWay};
        if (text.starts_with("undirected graph")) return {Direction::BothWays};
    }
    return {};
}

/// The text of the weight in one of NetworkX's dictionaries, such as {'weight': np.float64(2.0)}.
std::string_view weight_in_dictionary(std::string_view dictionary) {
    if (!dictionary.ends_with('}')) return dictionary;
    const std::size_t key = std::min(dictionary.find("'weight':"), dictionary.find("\"weight\":"));
    if (key == std::string_view::npos) return {};
    std::string_view value = dictionary.substr(dictionary.find(':', key) + 1);
    value = value.substr(0, std::min({value.find(", "), value.find(",'"), value.find(",\""),
                                      value.find_first_of(")}")}));
    return trimmed(value.substr(value.find('(') + 1));
}

/// As "person1" and "person2", or "name_a" and "name_b".
bool look_like_headings(std::string_view first, std::string_view second) {
    const std::string ends = lower_case(std::string{first.back(), second.back()});
    return first.size() > 3 &&
           first.substr(0, first.size() - 1) == second.substr(0, second.size() - 1) &&
           !is_digit(first[first.size() - 2]) && (ends == "12" || ends == "ab" || ends == "xy");
}

class EdgeListReader {
public:
    EdgeListReader(const TableHead& head, Preamble preamble, Interview& interview)
        : head_(head),
          preamble_(preamble),
          interview_(interview),
          layout_(choose_layout(head, preamble.is_konect, interview)),
          decimals_(head.rows.delimiter(), interview),
          builder_(interview) {
        if (layout_.columns.is_one_way) preamble_.direction = Direction::OneWay;
    }

    FoundNetwork read() {
        for (const Row& comment : head_.comments) {
            if (!layout_.header && intake::is_spreadsheet_error(comment[0]) &&
                comment.cells.size() == head_.first_rows.back().cells.size())
                interview_.fail(comment.line,
                                about(comment, "its first cell is a spreadsheet's error"));
        }
        Row row;
        Rows rows = head_.rows.from(layout_.header.value_or(
            head_.first_rows.at(std::min(layout_.first_edge, head_.first_rows.size() - 1))));
        while (rows.next(row)) {
            // Tables that were joined end to end have it again.
            if (layout_.header && row.cells == layout_.header->cells) continue;
            if (row.looks_like_comment() && !is_edge_after_all(row)) {
                interview_.pass_over("comments among the edges");
            } else {
                read_edge(row);
            }
        }
        decimals_.check();
        if (!builder_.links().empty()) {
            if (!interview_.answer_to(Topic::Header)) doubt_header();
            if (!layout_.header && !interview_.answer_to(Topic::Weight)) doubt_weights();
        }
        return builder_.finish();
    }

private:
    bool is_edge_after_all(const Row& row) const {
        const EdgeColumns& columns = layout_.columns;
        const std::size_t fields = 1 + std::ranges::count(row.text, head_.rows.delimiter());
        const bool has_weight = !columns.weight || row[*columns.weight].empty() ||
                                intake::Decimals::is_number(row[*columns.weight]);
        return layout_.header && row[0].size() > 1 && has_weight && !row[columns.to].empty() &&
               (row.cells.size() == columns.width || fields == columns.width);
    }

    [[noreturn]] void fail(const Row& row, const std::string& problem) const {
        const bool is_in_doubt = !layout_.header && builder_.links().size() < 3;
        interview_.fail(
            row.line, (is_in_doubt ? "this is not a floor plan, nor a sound list of edges: " : "") +
                          about(row, problem));
    }

    NetworkBuilder::Node node_in(const Row& row, std::size_t column) {
        const std::string_view name = row[column];
        if (name.empty()) fail(row, "an edge needs two nodes, parted as in the other rows");
        if (preamble_.is_bipartite)
            return builder_.node((column == layout_.columns.from ? "a" : "b") + std::string(name));
        return builder_.node(name);
    }

    void read_edge(const Row& row) {
        const EdgeColumns& columns = layout_.columns;
        if (row.cells.size() > columns.width) {
            fail(row, "there are " + std::to_string(row.cells.size()) + " cells, and should be " +
                          std::to_string(columns.width) +
                          " at most; look for a decimal comma, or a name that needs quotes");
        }
        NetworkBuilder::Link link{node_in(row, columns.from), node_in(row, columns.to),
                                  std::nullopt, preamble_.direction, row.line};
        std::string_view weight = columns.weight ? row[*columns.weight] : "";
        if (weight.starts_with('{')) weight = weight_in_dictionary(weight);
        if (!weight.empty())
            link.weight =
                builder_.checked_weight(decimals_.read(weight, row.line), weight, row.line);
        if (columns.type) {
            const std::string type = lower_case(row[*columns.type]);
            if (type == "directed") link.direction = Direction::OneWay;
            if (type == "undirected") link.direction = Direction::BothWays;
        }
        builder_.add(link);
    }

    /// A header's cells are not nodes, and a first edge's mostly turn up again.
    void doubt_header() const {
        const Row& top = layout_.header ? *layout_.header : head_.first_rows[layout_.first_edge];
        const std::string_view from = top[layout_.columns.from];
        const std::string_view to = top[layout_.columns.to];
        if (from.empty() || to.empty()) return;
        const bool could_be_edge = layout_.header && !top[0].empty() &&
                                   (builder_.has_node(from) || builder_.has_node(to)) &&
                                   (from.size() == 1 || !columns_named_in(top.cells));
        const bool is_apart = !layout_.header && builder_.links().size() > 2 &&
                              builder_.degree_of(from) == 1 && builder_.degree_of(to) == 1;
        if (could_be_edge || (is_apart && look_like_headings(from, to)))
            interview_.ask(Topic::Header,
                           about(top, "this may be a header or an edge. Is it a header?"),
                           top.line);
        if (is_apart && !parse_number(from))
            interview_.warn(top.line, about(top,
                                            "this is read as an edge, though it touches no other; "
                                            "if it is a header, set header to true"));
    }

    void doubt_weights() const {
        constexpr Range seconds_since_1970{5e8, 4e9};
        const auto is_time = [&](const NetworkBuilder::Link& link) {
            return seconds_since_1970.contains(link.weight.value_or(0));
        };
        if (!preamble_.is_konect && std::ranges::all_of(builder_.links(), is_time))
            interview_.ask(Topic::Weight,
                           "its third column may be times or weights. Which column is the weight?");
    }

    const TableHead& head_;
    Preamble preamble_;
    Interview& interview_;
    EdgeLayout layout_;
    intake::Decimals decimals_;
    NetworkBuilder builder_;
};

FoundNetwork read_neighbours(Rows rows, Direction direction, Interview& interview) {
    NetworkBuilder builder(interview);
    for (Row row; rows.next_but_comments(row);) {
        std::erase(row.cells, "");
        const NetworkBuilder::Node node = builder.node(row[0]);
        for (std::size_t column = 1; column < row.cells.size(); ++column)
            builder.add({node, builder.node(row[column]), std::nullopt, direction, row.line});
    }
    return builder.finish();
}

/// Why it may not be a list of edges, if there is a reason.
std::optional<std::string> doubt_of_edges(const TableHead& head) {
    const auto table = std::span(head.first_rows).subspan(count_titles(head));
    const Row& top = table.front();
    const Names cells(top.cells.begin(), top.cells.end());
    if (find_name("id", cells) && (find_name("label", cells) || find_name("name", cells)))
        return "this is a table of nodes, with no edges; import the table of edges";
    if (head.first_rows.size() == 1 && top.cells.size() == 2 && top[0].size() > 1 &&
        !parse_number(top[0]))
        return "it has only one row, which may be a header or a title";
    const auto& below = table[std::min<std::size_t>(1, table.size() - 1)].cells;
    if (top[0].empty() && top.cells.size() > 4 &&
        std::all_of(below.begin() + 1, below.end(), intake::Decimals::is_number))
        return "this looks like a matrix, but its labels are not the same across and down";
    const auto is_fraction = [](std::string_view cell) {
        return parse_number(cell) && !parse_whole_number(cell);
    };
    const auto has_fraction = [&](const Row& row) {
        return is_fraction(row[0]) || is_fraction(row[1]);
    };
    if (2 * std::ranges::count_if(table, has_fraction) >= std::ssize(table))
        return "this is a table of measurements, and neither a floor plan nor a square matrix: a "
               "node is seldom called by a fraction";
    return std::nullopt;
}

}  // namespace

bool has_edge_header(const TableHead& head) {
    const auto top = std::span(head.first_rows)
                         .first(std::min(head.first_rows.size(), TableHead::most_titles + 1));
    const auto is_header = [](const Row& row) { return columns_named_in(row.cells).has_value(); };
    return std::ranges::any_of(top, is_header) || std::ranges::any_of(head.comments, is_header);
}

FoundNetwork read_table(const TableHead& head, Interview& interview) {
    if (head.first_rows.empty())
        interview.fail(
            0, "it is empty, but for any comments: there is no floor plan, and there are no edges",
            Cause::Missing);
    show_first_rows(head, interview);
    const Preamble preamble = preamble_of(head);
    const std::size_t titles = count_titles(head);
    const Rows table = head.rows.from(head.first_rows[titles]);
    const auto shape = shape_of_matrix(table);

    TableKind presumed = TableKind::Edges;
    std::optional<std::string> doubt;
    const bool says_edges = preamble.direction != Direction::Unsaid || has_edge_header(head) ||
                            interview.answer_to(Topic::Source);
    if (shape && (shape->has_labels_down || (shape->size > 3 && !says_edges))) {
        presumed = TableKind::Matrix;
    } else if (interview.source().find(".adjlist") != std::string::npos) {
        presumed = TableKind::Neighbours;
    } else if (!says_edges) {
        doubt =
            shape && shape->size == 3 && shape->has_zero_diagonal
                ? "three rows of three numbers may be a matrix, or three edges with their weights"
                : doubt_of_edges(head);
    }
    const auto kind =
        interview.choose(Topic::Table, {"edges", "matrix", "neighbours"},
                         doubt ? std::nullopt : std::optional(static_cast<std::size_t>(presumed)));
    if (!kind) interview.ask(Topic::Table, doubt.value_or("") + ". What does this table hold?");

    switch (static_cast<TableKind>(*kind)) {
        case TableKind::Edges: return EdgeListReader(head, preamble, interview).read();
        case TableKind::Neighbours:
            return read_neighbours(head.rows, preamble.direction, interview);
        case TableKind::Matrix: break;
    }
    if (!shape)
        interview.fail(
            0, "a matrix needs as many rows as columns, and any labels the same across and down");
    for (const Row& title : std::span(head.first_rows).first(titles))
        interview.warn(title.line, about(title, "left out, as a title"));
    return read_matrix(table, *shape, interview);
}

}  // namespace throng::networks
