#include "track_formats/sightings.hpp"

#include "base/limits.hpp"
#include "base/path.hpp"
#include "intake/decimals.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <numeric>

namespace throng::tracking {
namespace {

using intake::Row;

constexpr double largest_count = 1e15;

/// The median move from one sighting to the next, if `id` is the column that names the tracks.
double usual_move(std::span<const Row> rows, std::size_t id) {
    std::map<std::string_view, Vec2> last;
    std::vector<double> moves;
    const auto number = [](std::string cell) {
        std::ranges::replace(cell, ',', '.');
        return parse_number(cell).value_or(0);
    };
    for (const Row& row : rows) {
        const Vec2 place{number(std::string(row[2])), number(std::string(row[3]))};
        if (!std::isfinite(place.x + place.y)) continue;
        const auto [before, is_new] = last.try_emplace(row[id], place);
        if (!is_new) moves.push_back(length(place - std::exchange(before->second, place)));
    }
    std::ranges::sort(moves);
    return moves.empty() ? std::numeric_limits<double>::infinity() : moves[moves.size() / 2];
}

/// Jülich's files have the id first, and ETH's the frame. Someone is nearer to where they just were
/// than to anyone else.
void settle_order(intake::Rows rows, Layout& layout, Interview& interview) {
    std::vector<Row> sample;
    for (Row row; sample.size() < 2000 && rows.next_but_comments(row);) sample.push_back(row);
    const std::array moves{usual_move(sample, 0), usual_move(sample, 1)};
    std::optional<std::size_t> presumed;
    for (const std::size_t id : {0, 1}) {
        if (1.3 * moves.at(id) < moves.at(1 - id)) presumed = id;
    }
    const auto id = interview.choose(Topic::Order, {"id_frame", "frame_id"}, presumed);
    if (!id) interview.ask(Topic::Order, "it has no header. Is the id first, or the frame?");
    layout.id = id;
    layout.frame = 1 - *id;
    layout.needs_unit = *id == 0;
}

/// Keeps one part of each body, if the user names one.
void settle_parts(Layout& layout, Interview& interview) {
    const std::vector<Layout::Part> parts = layout.animals.front().parts;
    if (std::ranges::any_of(parts, [](const Layout::Part& part) { return part.score.has_value(); }))
        layout.least_score =
            interview.choose_number(Topic::Likelihood, {0, 1}).value_or(layout.least_score);
    if (parts.size() == 1) return;
    Names options{"all"};
    for (const Layout::Part& part : parts) options.emplace_back(part.name);
    const std::size_t chosen = interview.choose(Topic::Part, options, 0).value_or(0);
    for (Layout::Animal& animal : layout.animals)
        std::erase_if(animal.parts, [&](const Layout::Part& part) {
            return chosen > 0 && part.name != options[chosen];
        });
}

/// Unlike a comment that begins "#NOTE!", it goes on with numbers, or more errors.
bool opens_with_error(const Row& row) {
    return intake::is_spreadsheet_error(row[0]) &&
           std::any_of(row.cells.begin() + 1, row.cells.end(), [](std::string_view cell) {
               return intake::Decimals::is_number(cell) || intake::is_spreadsheet_error(cell);
           });
}

/// A spreadsheet adds one below a table, with its label where an id may be.
bool is_total(const Row& row) {
    if (row[0].empty() || !is_letter(row[0].back())) return false;
    const std::string label = lower_case(row[0]);
    return label == "total" || label == "totals" || label == "grand total" || label == "sum";
}

class Gatherer {
public:
    Gatherer(const Layout& layout, char delimiter, Sightings& all, Interview& interview)
        : layout_(layout),
          delimiter_(delimiter),
          all_(all),
          interview_(interview),
          decimals_(delimiter, interview) {
        const std::string file = well_formed(path_of(interview.source()).stem().string());
        for (const Layout::Animal& animal :
             layout.id ? std::span<const Layout::Animal>() : layout.animals)
            tracks_.push_back(track_called(animal.name.empty() ? file : animal.name));
    }

    /// `rows` are from the very top, since a broken row may have passed for a comment there.
    void read(intake::Rows rows, std::size_t first_line) {
        const char* last_end = nullptr;
        for (Row row; rows.next(row);) {
            if (opens_with_error(row)) fail(row, "its first cell is a spreadsheet's error");
            if (row.line < first_line) continue;
            // Tables that were joined end to end have their header again.
            if (is_comment(row) || (layout_.header && row.cells == layout_.header->cells)) continue;
            if (is_total(row)) {
                interview_.pass_over("rows of totals");
                continue;
            }
            if (!layout_.frame && !layout_.time && last_end != nullptr)
                count_empty_rows({last_end, std::to_address(row.text.begin())});
            last_end = row.text.data() + row.text.size();
            read_row(row);
            ++rows_;
        }
        decimals_.check();
        interview_.pass_over("places that are missing", missing_);
        interview_.pass_over("points with a likelihood under " + exact(layout_.least_score),
                             unlikely_);
    }

private:
    [[noreturn]] void fail(const Row& row, const std::string& problem) const {
        interview_.fail(row.line, about(row, problem));
    }

    /// One that may have been a row is counted.
    bool is_comment(const Row& row) {
        if (!row.looks_like_comment()) return false;
        if (row.cells.size() >= 3 && row.cells.size() <= layout_.width + 1 &&
            is_digit(row.text.back()) &&
            std::ranges::any_of(row.cells, intake::Decimals::is_number))
            interview_.pass_over("rows that are marked as comments");
        return true;
    }

    /// Where only its place says which frame a row is, one with nobody in it is still a frame.
    void count_empty_rows(std::string_view between) {
        for (const std::string_view line : split(between, '\n'))
            rows_ += delimiter_ != ' ' && line.starts_with(delimiter_) ? 1 : 0;
    }

    std::uint32_t track_called(const std::string& name) {
        const auto [entry, is_new] = all_.places_of_names.try_emplace(name, all_.names.size());
        if (!is_new) return entry->second;
        if (all_.names.size() == limits::agents)
            interview_.fail(0, "the limit is " + grouped(limits::agents) + " tracks",
                            Cause::OverLimit);
        all_.names.push_back(name);
        all_.sources.push_back(interview_.source());
        return entry->second;
    }

    /// Rows mostly go by track or by frame, and then a guess spares the search.
    std::uint32_t track_in(std::string_view cell) {
        for (const std::uint32_t guess : {last_track_, last_track_ + 1}) {
            if (guess < all_.names.size() && all_.names[guess] == cell) return last_track_ = guess;
        }
        return last_track_ = track_called(is_missing(cell) ? std::string() : std::string(cell));
    }

    double number_in(const Row& row, std::size_t column, const char* what, double largest) {
        const std::string_view cell = row[column];
        const auto number = decimals_.read(cell, row.line);
        if (number && std::abs(*number) <= largest) return *number;
        if (cell.empty()) fail(row, std::string(what) + " is missing");
        fail(row, std::string(what) + " must be a number" +
                      (number ? " within " + grouped(static_cast<std::int64_t>(largest)) + " of 0"
                              : "") +
                      ", and not " + in_quotes(cell));
    }

    void read_row(const Row& row) {
        if (row.cells.size() > layout_.width)
            fail(row, "there are " + std::to_string(row.cells.size()) + " cells, and should be " +
                          std::to_string(layout_.width) + " at most" +
                          (delimiter_ == ',' ? "; look for a decimal comma" : ""));
        Sightings::Seen seen{.line = static_cast<std::uint32_t>(row.line),
                             .frame = static_cast<double>(rows_)};
        if (layout_.frame) seen.frame = number_in(row, *layout_.frame, "the frame", largest_count);
        if (seen.frame != std::floor(seen.frame)) fail(row, "the frame must be a whole number");
        if (layout_.time)
            seen.seconds = number_in(row, *layout_.time, "the time", largest_count) *
                           layout_.seconds_in_time_unit;
        if (all_.frames)
            all_.stride =
                std::gcd(all_.stride, static_cast<std::int64_t>(seen.frame - all_.frames->low));
        const auto stretch = [](std::optional<Range>& range, double value) {
            range = range.value_or(Range{value, value}).including({value, value});
        };
        stretch(all_.frames, seen.frame);
        stretch(all_.seconds, seen.seconds);

        for (std::size_t animal = 0; animal < layout_.animals.size(); ++animal) {
            seen.track = layout_.id ? track_in(row[*layout_.id]) : tracks_[animal];
            const auto centre = centre_in(row, layout_.animals[animal].parts, seen.track);
            if (!centre) continue;
            if (all_.seen.size() == limits::sightings)
                interview_.fail(row.line,
                                "the limit is " + grouped(limits::sightings) + " positions",
                                Cause::OverLimit);
            seen.position = *centre;
            all_.seen.push_back(seen);
        }
    }

    std::optional<Vec2> point_in(const Row& row, const Layout::Part& part) {
        if (row[part.x].empty() == row[part.y].empty() &&
            (is_missing(row[part.x]) || is_missing(row[part.y]))) {
            ++missing_;
            return std::nullopt;
        }
        const double x = number_in(row, part.x, "x", limits::coordinate);
        const Vec2 point{x, number_in(row, part.y, "y", limits::coordinate)};
        if (!part.score || layout_.least_score == 0 || is_missing(row[*part.score]) ||
            number_in(row, *part.score, "the likelihood", largest_count) >= layout_.least_score)
            return point;
        ++unlikely_;
        return std::nullopt;
    }

    /// The mean of its parts. One that is lost is taken to be where it last was on the body, or the
    /// centre would jump.
    std::optional<Vec2> centre_in(const Row& row, std::span<const Layout::Part> parts,
                                  std::uint32_t track) {
        if (parts.size() == 1) return point_in(row, parts.front());
        std::vector<std::pair<std::size_t, Vec2>> points;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (const auto point = point_in(row, parts[part])) points.emplace_back(part, *point);
        }
        if (points.empty()) return std::nullopt;
        std::map<std::size_t, Vec2>& offsets = offsets_[track];
        const auto is_placed = [&](const auto& point) { return offsets.contains(point.first); };
        if (points.size() == parts.size() || std::ranges::none_of(points, is_placed)) {
            for (const auto& [part, point] : points) offsets[part] = {};
        }
        Vec2 centre;
        for (const auto& each : points)
            centre += is_placed(each) ? each.second - offsets[each.first] : Vec2();
        centre = centre / static_cast<double>(std::ranges::count_if(points, is_placed));
        for (const auto& [part, point] : points) offsets[part] = point - centre;
        return centre;
    }

    const Layout& layout_;
    char delimiter_;
    Sightings& all_;
    Interview& interview_;
    intake::Decimals decimals_;
    /// Of each animal, where the rows have no id.
    std::vector<std::uint32_t> tracks_;
    /// For each track, where each of its parts last was from its centre.
    std::map<std::uint32_t, std::map<std::size_t, Vec2>> offsets_;
    std::uint32_t last_track_ = 0;
    std::size_t rows_ = 0;
    std::size_t missing_ = 0;
    std::size_t unlikely_ = 0;
};

}  // namespace

void gather(const intake::TableHead& head, Layout layout, Sightings& all, Interview& interview) {
    if (layout.first_row >= head.first_rows.size())
        interview.fail(0, "it has the header of a table of tracks, and no rows", Cause::Missing);
    if (!layout.unit.empty() && !layout.y_unit.empty() && layout.y_unit != layout.unit)
        interview.fail(0,
                       "its x is in " + layout.unit + " and its y in " + layout.y_unit +
                           "; they must be in one unit",
                       Cause::Conflict);
    const Row& first = head.first_rows[layout.first_row];
    if (layout.is_order_in_doubt) settle_order(head.rows.from(first), layout, interview);
    settle_parts(layout, interview);
    const auto measures = [](const Layout& each) {
        return std::tuple(each.unit, each.frame_rate, each.frame.has_value(), each.time.has_value(),
                          each.is_of_video);
    };
    if (!all.frames) all.layout = layout;
    if (measures(layout) != measures(all.layout))
        interview.fail(0, "its unit or its times are not like those of the file before it",
                       Cause::Conflict);
    // It points into a text that will be gone.
    all.layout.header.reset();
    Gatherer(layout, head.rows.delimiter(), all, interview).read(head.rows, first.line);
}

}  // namespace throng::tracking
