#include "track_formats/layout.hpp"

#include "intake/decimals.hpp"
#include "text/numbers.hpp"
#include "track_formats/headings.hpp"

#include <algorithm>

namespace throng::tracking {
namespace {

using intake::Row;
using intake::TableHead;

/// TrackMate has three below its header.
constexpr std::size_t most_subtitles = 3;
/// DeepLabCut's own, for its plots.
constexpr double usual_likelihood = 0.6;

bool is_value(std::string_view cell) {
    return is_missing(cell) || intake::Decimals::is_number(cell);
}

template <class Named>
Named& called(std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find(all.rbegin(), all.rend(), name, &Named::name);
    return found != all.rend() ? *found : all.emplace_back(Named{std::string(name)});
}

/// Those with an x and a y, in the order of their columns.
std::vector<Layout::Part> points_among(std::span<const Heading> headings) {
    std::map<std::pair<std::string_view, Heading::Role>, std::size_t> columns;
    for (std::size_t column = 0; column < headings.size(); ++column)
        columns.try_emplace({headings[column].point, headings[column].role}, column);
    std::vector<Layout::Part> points;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const Heading& heading = headings[column];
        const auto y = columns.find({heading.point, Heading::Role::Y});
        if (heading.role != Heading::Role::X || y == columns.end() ||
            columns.at({heading.point, heading.role}) != column)
            continue;
        points.push_back({heading.point, column, y->second});
        if (const auto score = columns.find({heading.point, Heading::Role::Score});
            score != columns.end())
            points.back().score = score->second;
    }
    return points;
}

std::optional<Layout> layout_under(std::span<const std::string> cells) {
    std::vector<Heading> headings;
    for (const std::string& cell : cells) headings.emplace_back(cell);
    Layout layout{.width = cells.size(),
                  .id = column_called(id_names, headings),
                  .frame = column_called(frame_names, headings),
                  .time = column_called(time_names, headings)};
    const bool is_timed = layout.frame || layout.time;
    std::vector<Layout::Part> points = points_among(headings);
    const auto named = [&](std::string_view name) {
        return std::ranges::find(points, name, &Layout::Part::name);
    };
    // What the whole body's place is called, the likeliest first. TRex's plain x is the head.
    const Names centres{"wcentroid", "position", "", "pos", "centroid", "center", "centre"};
    if (const auto centre = std::ranges::find_if(
            centres, [&](std::string_view name) { return named(name) != points.end(); });
        centre != centres.end()) {
        layout.animals = {{.parts = {*named(*centre)}}};
        if (*centre == "wcentroid") layout.format = "TRex's table";
        if (*centre == "position" && layout.id && headings[*layout.id].name == "track_id")
            layout.format = "TrackMate's spots";
    } else if (layout.id) {
        if (headings[*layout.id].name == "track") layout.format = "SLEAP's table";
        layout.animals = {{.parts = points}};
    } else {
        for (const Layout::Part& point : points) layout.animals.push_back({point.name, {point}});
    }
    const auto first = named("1");
    const bool is_numbered =
        !layout.id && first != points.end() && layout.animals.size() == points.size();
    if (is_numbered && headings[first->x].name == "x1") layout.format = "idtracker.ai's table";
    const bool is_all_places = is_numbered && 2 * points.size() + 1 >= cells.size();
    if (points.empty() || (!is_timed && !is_all_places)) return std::nullopt;

    layout.unit = headings[layout.animals.front().parts.front().x].unit;
    layout.y_unit = headings[layout.animals.front().parts.front().y].unit;
    layout.is_of_video =
        layout.format != Layout().format || (layout.id && headings[*layout.id].name == "particle");
    if (layout.time) take_time_unit(headings[*layout.time].unit, layout);
    return layout;
}

/// Passes over the rows between a header and the numbers, one of which may have the units.
void take_subtitles(const TableHead& head, Layout& layout) {
    const std::size_t end = std::min(head.first_rows.size(), layout.first_row + most_subtitles);
    const Layout::Part& part = layout.animals.front().parts.front();
    for (; layout.first_row < end; ++layout.first_row) {
        const Row& row = head.first_rows[layout.first_row];
        if (is_value(row[part.x]) || std::ranges::any_of(row.cells, intake::Decimals::is_number))
            return;
        if (const std::string unit = unit_alone_in(row[part.x]); !unit.empty()) {
            layout.unit = unit;
            layout.y_unit = unit_alone_in(row[part.y]);
            if (layout.time) take_time_unit(unit_alone_in(row[*layout.time]), layout);
        }
    }
}

/// Its title rows are `scorer`, perhaps `individuals`, `bodyparts` and `coords`.
std::optional<Layout> deeplabcut_layout(const TableHead& head) {
    const auto titled = [&](std::string_view title) {
        return std::ranges::find(head.first_rows, title,
                                 [](const Row& row) { return lower_case(row[0]); });
    };
    const auto parts = titled("bodyparts");
    const auto coords = titled("coords");
    if (coords == head.first_rows.end() || parts >= coords) return std::nullopt;
    const auto individuals = titled("individuals");
    Layout layout{.format = "DeepLabCut's table",
                  .first_row = static_cast<std::size_t>(coords - head.first_rows.begin()) + 1,
                  .width = coords->cells.size(),
                  .frame = 0,
                  .unit = "px",
                  .is_of_video = true,
                  .least_score = usual_likelihood};
    for (std::size_t x = 1; x + 1 < layout.width; ++x) {
        const std::string_view animal = individuals < coords ? (*individuals)[x] : "";
        // That one holds the landmarks.
        if (lower_case((*coords)[x]) != "x" || lower_case((*coords)[x + 1]) != "y" ||
            animal == "single")
            continue;
        called(layout.animals, animal)
            .parts.push_back({std::string((*parts)[x]), x, x + 1,
                              lower_case((*coords)[x + 2]) == "likelihood" ? std::optional(x + 2)
                                                                           : std::nullopt});
    }
    return layout.animals.empty() ? std::nullopt : std::optional(layout);
}

/// ETH's own: frame, id, then x, z and y and their velocities, where z is always 0.
std::optional<Layout> obsmat_layout(const TableHead& head) {
    const auto is_such = [](const Row& row) {
        return row.cells.size() == 8 && std::ranges::all_of(row.cells, is_value) &&
               parse_whole_number(row[0]) && parse_whole_number(row[1]) &&
               parse_number(row[3]) == 0 && parse_number(row[6]) == 0;
    };
    const auto has_fraction = [](const Row& row) { return !parse_whole_number(row[4]); };
    if (head.first_rows.size() == 8 || !std::ranges::all_of(head.first_rows, is_such) ||
        std::ranges::none_of(head.first_rows, has_fraction))
        return std::nullopt;
    return Layout{.format = "ETH's obsmat",
                  .width = 8,
                  .id = 1,
                  .frame = 0,
                  .animals = {{.parts = {{.x = 2, .y = 4}}}},
                  .unit = "m"};
}

/// Two whole numbers and a place, and perhaps a height.
std::optional<Layout> bare_layout(const TableHead& head, bool insists) {
    const auto is_numbers = [&](const Row& row) {
        const std::size_t values = std::ranges::count_if(row.cells, is_value);
        // A broken first row is no title.
        return insists ? values >= 3 && values + 1 >= row.cells.size() && row.filled_cells() >= 3 &&
                             head.first_rows.back().cells.size() >= 4
                       : values >= 4 && values == row.cells.size();
    };
    const auto first = std::ranges::find_if(head.first_rows, is_numbers);
    if (first == head.first_rows.end() ||
        static_cast<std::size_t>(first - head.first_rows.begin()) >
            (insists ? TableHead::most_titles : 0))
        return std::nullopt;
    const std::span<const Row> rows(first, head.first_rows.end());
    const auto fractions_in = [&](std::size_t column) {
        return std::ranges::count_if(
            rows, [&](const Row& row) { return !parse_whole_number(row[column]); });
    };
    const std::size_t width = std::max<std::size_t>(4, first->cells.size());
    const bool is_plausible =
        width <= 5 && rows.size() != width &&
        fractions_in(0) + fractions_in(1) < std::max<std::ptrdiff_t>(1, std::ssize(rows) / 4) &&
        fractions_in(2) > 0 && fractions_in(3) > 0;
    if (!insists && !is_plausible) return std::nullopt;
    return Layout{.first_row = static_cast<std::size_t>(first - head.first_rows.begin()),
                  .width = width,
                  .id = 0,
                  .frame = 1,
                  .animals = {{.parts = {{.x = 2, .y = 3}}}},
                  .needs_unit = width > 4,
                  .is_order_in_doubt = width == 4};
}

/// R writes each row's name in quotes, and nothing above them.
bool lacks_heading_of_row_names(const TableHead& head, std::size_t header) {
    const std::size_t width = head.first_rows[header].cells.size();
    return std::ranges::all_of(std::span(head.first_rows).subspan(header + 1), [&](const Row& row) {
        return row.text.starts_with('"') && row.cells.size() == width + 1;
    });
}

std::optional<Layout> headed_layout(const TableHead& head) {
    for (std::size_t row = 0; row < std::min(head.first_rows.size(), TableHead::most_titles + 1);
         ++row) {
        std::vector<std::string> cells = head.first_rows[row].cells;
        if (lacks_heading_of_row_names(head, row)) cells.emplace(cells.begin());
        if (auto layout = layout_under(cells)) {
            layout->header = head.first_rows[row];
            layout->first_row = row + 1;
            take_subtitles(head, *layout);
            return layout;
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_missing(std::string_view cell) {
    if (cell.empty()) return true;
    if (is_digit(cell.back())) return false;
    return std::ranges::count(Names{"nan", "-nan", "inf", "-inf", "+inf", "infinity", "na", "n/a",
                                    "#n/a", "none", "null"},
                              lower_case(cell)) > 0;
}

std::optional<Layout> layout_of(std::string_view text, const TableHead& head, bool insists) {
    if (head.first_rows.empty()) return std::nullopt;
    const Remarks remarks(text.substr(0, head.first_rows.front().text.data() - text.data()));
    std::optional<Layout> layout = deeplabcut_layout(head);
    if (!layout) layout = headed_layout(head);
    for (const std::vector<std::string>& words : remarks.lines) {
        // A sentence about the columns has more words than they are.
        if (layout || words.size() < head.first_rows.front().cells.size() ||
            words.size() > head.first_rows.front().cells.size() + 1)
            continue;
        layout = layout_under(words);
        if (layout)
            layout->needs_unit = head.rows.delimiter() == ' ' || head.rows.delimiter() == '\t';
    }
    if (!layout) layout = obsmat_layout(head);
    if (!layout) layout = bare_layout(head, insists || remarks.frame_rate);
    if (!layout) return std::nullopt;
    layout->frame_rate = remarks.frame_rate;
    if (layout->unit.empty()) layout->unit = remarks.unit;
    layout->is_of_video = layout->is_of_video || layout->unit == "px";
    return layout;
}

}  // namespace throng::tracking
