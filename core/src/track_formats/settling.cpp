#include "track_formats/settling.hpp"

#include "base/limits.hpp"
#include "intake/units.hpp"
#include "text/numbers.hpp"
#include "track_formats/seams.hpp"
#include "track_formats/timing.hpp"
#include "tracks/packing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng::tracking {
namespace {

using Sighting = Tracks::Sighting;

constexpr auto track_units = intake::length_units_and("um", "px", "none");
/// Positions are kept to this many figures of the whole scene's size.
constexpr int kept_figures = 9;

void drop_untracked(Sightings& all, Interview& interview) {
    const auto untracked = all.places_of_names.find("");
    if (untracked == all.places_of_names.end()) return;
    // One animal needs no track.
    if (all.names.size() == 1) {
        all.names.front() = "0";
        return;
    }
    interview.pass_over("places that belong to no track",
                        std::erase_if(all.seen, [&](const Sightings::Seen& seen) {
                            return seen.track == untracked->second;
                        }));
}

/// For the preview, which is wanted even while there is a question.
void show_tracks(const Sightings& all, Interview& interview) {
    constexpr std::size_t most_shown = 30'000;
    std::vector<Sightings::Seen> some(
        all.seen.begin(),
        all.seen.begin() + static_cast<std::ptrdiff_t>(std::min(most_shown, all.seen.size())));
    std::ranges::stable_sort(some, {}, [](const Sightings::Seen& seen) {
        return std::tuple(seen.track, seen.frame, seen.seconds);
    });
    intake::Glimpse glimpse;
    const double up = all.layout.is_of_video ? -1 : 1;
    for (std::size_t index = 0; index < some.size(); ++index) {
        if (index == 0 || some[index].track != some[index - 1].track) glimpse.lines.emplace_back();
        glimpse.lines.back().push_back({some[index].position.x, up * some[index].position.y});
    }
    interview.glimpse() = std::move(glimpse);
}

/// Whole numbers are their own ids. Other names are put in order, and counted from 0. Returns each
/// name's place among the ids.
std::vector<std::uint32_t> number_tracks(const Sightings& all, Tracks::Facts& facts) {
    std::vector<bool> is_seen(all.names.size());
    for (const Sightings::Seen& seen : all.seen) is_seen[seen.track] = true;
    std::vector<std::tuple<std::int64_t, std::string, std::uint32_t>> order;
    for (std::uint32_t track = 0; track < all.names.size(); ++track) {
        if (is_seen[track])
            order.emplace_back(parse_whole_number(all.names[track]).value_or(-1), "", track);
    }
    const bool are_ids = std::ranges::all_of(order, [](const auto& each) {
        return std::get<0>(each) >= 0 && std::get<0>(each) < limits::agents;
    });
    if (!are_ids) {
        for (auto& [id, key, track] : order)
            std::tie(id, key) = std::pair(0, natural_key(all.names[track]));
    }
    std::ranges::sort(order);
    std::vector<std::uint32_t> places(all.names.size());
    for (const auto& [id, key, track] : order) {
        if (!are_ids) facts.names.push_back(all.names[track]);
        // "1" and "1.0" are one.
        if (!are_ids || facts.ids.empty() || std::cmp_not_equal(facts.ids.back(), id))
            facts.ids.push_back(static_cast<AgentId>(are_ids ? id : std::ssize(facts.ids)));
        places[track] = static_cast<std::uint32_t>(facts.ids.size() - 1);
    }
    return places;
}

[[noreturn]] void refuse_repeat(const Sightings& all, std::span<const std::uint32_t> places,
                                const Sighting& twice, Interview& interview) {
    const Sightings::Seen* first = nullptr;
    for (const Sightings::Seen& seen : all.seen) {
        if (places[seen.track] != twice.track || seen.frame != twice.frame) continue;
        if (first == nullptr) first = &seen;
        if (seen.position == first->position) continue;
        interview.turn_to(all.sources[seen.track]);
        interview.fail(seen.line,
                       all.layout.id ? "track " + in_quotes(all.names[seen.track]) +
                                           " is somewhere else in the same frame on line " +
                                           std::to_string(first->line)
                                     : "line " + std::to_string(first->line) +
                                           " is of the same frame; if they are of different "
                                           "agents, head their column \"id\"",
                       Cause::Conflict);
    }
    throw std::logic_error("a repeat was lost");
}

std::vector<Sighting> in_order(const Sightings& all, std::span<const std::uint32_t> places,
                               Interview& interview) {
    std::vector<std::size_t> starts(places.size() + 1);
    for (const Sightings::Seen& seen : all.seen) ++starts[places[seen.track] + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Sighting> sorted(all.seen.size());
    for (const Sightings::Seen& seen : all.seen)
        sorted[starts[places[seen.track]]++] = {
            places[seen.track], static_cast<std::uint32_t>(seen.frame), seen.position};
    const auto key = [](const Sighting& each) { return std::pair(each.track, each.frame); };
    interview.progress().at(1);
    if (!std::ranges::is_sorted(sorted, {}, key)) std::ranges::sort(sorted, {}, key);
    const auto repeats = std::ranges::unique(sorted, [&](const Sighting& a, const Sighting& b) {
        if (key(a) == key(b) && a.position != b.position) refuse_repeat(all, places, b, interview);
        return key(a) == key(b);
    });
    interview.pass_over("rows that repeat another", repeats.size());
    sorted.erase(repeats.begin(), repeats.end());
    return sorted;
}

struct Sizing {
    std::optional<std::size_t> unit;
    std::optional<double> pixels_per_metre;
};

Sizing choose_unit(const Layout& layout, Interview& interview) {
    const Names keys = keys_of(track_units);
    const std::size_t presumed =
        find_name(layout.unit == "µm" ? "um" : layout.unit, keys).value_or(keys.size() - 1);
    return {interview.choose(Topic::Unit, keys,
                             layout.lacks_unit() ? std::nullopt : std::optional(presumed)),
            interview.choose_number(Topic::PixelsPerMetre, {1e-3, 1e9})};
}

/// Returns what the file's lengths must be multiplied by.
double settle_unit(const Layout& layout, Tracks::Facts& facts, std::string& remarks,
                   Interview& interview) {
    const auto [unit, pixels] = choose_unit(layout, interview);
    if (pixels && interview.answer_to(Topic::Unit))
        interview.fail(0, "give only one of unit and pixels_per_metre", Cause::Conflict);
    if (!pixels && !unit)
        interview.ask(Topic::Unit,
                      "it does not say whether it is in metres or centimetres. What is its unit?");
    const intake::LengthUnit chosen = track_units.at(unit.value_or(0));
    if (!pixels && chosen.metres == 0) {
        if (chosen.key != "none") {
            facts.unit = chosen.key == "um" ? "µm" : chosen.key;
        } else if (!layout.unit.empty() && !find_name(layout.unit, keys_of(track_units))) {
            facts.unit = layout.unit;
        }
        remarks += " Lengths stay as they are, in " +
                   (facts.unit == "u" ? "a unit that it does not name" : facts.unit) +
                   (facts.unit == "µm" ? "." : "; give unit or pixels_per_metre for metres.");
        return 1;
    }
    facts.unit = "m";
    if (!pixels && chosen.metres != 1)
        remarks += " Lengths were in " + std::string(chosen.key) + '.';
    return pixels ? 1 / *pixels : chosen.metres;
}

/// Rounds positions to the fewest decimals that hold them, and returns those.
int round_off(std::span<Sighting> sightings, const Interview& interview) {
    const Vec2 size = bounds_but_strays(sightings).size();
    double furthest = 0;
    for (const Sighting& each : sightings)
        furthest = std::max({furthest, std::abs(each.position.x), std::abs(each.position.y)});
    if (furthest > limits::coordinate)
        interview.fail(0, "in metres, a position is over " + exact(limits::coordinate) + " from 0",
                       Cause::OverLimit);
    int finest = 0;
    while (finest < Tracks::most_decimals &&
           std::max(size.x, size.y) * steps_in_unit(finest + 1) < steps_in_unit(kept_figures) &&
           furthest * steps_in_unit(finest + 1) < 1e14)
        ++finest;
    int decimals = 0;
    double scale = 1;
    const double slack = 0.5 / steps_in_unit(finest);
    for (const Sighting& each : sightings) {
        for (const double place : {each.position.x, each.position.y}) {
            while (decimals < finest && std::abs(std::rint(place * scale) / scale - place) > slack)
                scale = steps_in_unit(++decimals);
        }
    }
    for (Sighting& each : sightings)
        each.position = {std::rint(each.position.x * scale) / scale + 0.0,
                         std::rint(each.position.y * scale) / scale + 0.0};
    return decimals;
}

Vec2 period_in(std::string_view answer, const Interview& interview) {
    if (canonical(answer) == "none") return {};
    const Names sides = split(answer, 'x');
    const Vec2 period{parse_number(sides.front()).value_or(-1),
                      parse_number(sides.back()).value_or(-1)};
    if (sides.size() > 2 || !is_period(period))
        interview.fail(0,
                       "period must be none, or a width and a height, as in 20x10, with 0 for one "
                       "that does not wrap",
                       Cause::BadValue);
    return period;
}

Vec2 settle_period(std::span<const Sighting> sightings, std::string& remarks,
                   Interview& interview) {
    if (const auto answer = interview.choose_text(Topic::Period))
        return period_in(*answer, interview);
    const Seam across = seam_along(&Vec2::x, sightings);
    const Seam up = seam_along(&Vec2::y, sightings);
    const bool wraps = across.period > 0 || up.period > 0;
    if (wraps)
        remarks += " They wrap round the edges, with period=" + rounded(across.period, 7) + 'x' +
                   rounded(up.period, 7) + '.';
    constexpr std::size_t fewest_to_judge = 50;
    const std::size_t leaps =
        std::max(across.period > 0 ? 0 : across.leaps, up.period > 0 ? 0 : up.leaps);
    if (leaps > 0 && sightings.size() >= fewest_to_judge)
        interview.warn(0,
                       "moves that cross half the scene in one frame: " +
                           grouped(static_cast<std::int64_t>(leaps)) +
                           ". They may be a tracker's slips; if the edges wrap round, set period");
    return {across.period, up.period};
}

}  // namespace

FoundTracks settle(Sightings all, Interview& interview) {
    drop_untracked(all, interview);
    if (all.seen.empty())
        interview.fail(0, "none of its rows has a position that can be used", Cause::Missing);
    show_tracks(all, interview);
    // These are offered before any question, so that all can be answered at once.
    choose_unit(all.layout, interview);
    const bool is_flipped =
        interview.choose(Topic::YAxis, {"up", "down"}, all.layout.is_of_video ? 1 : 0) == 1U;

    Tracks::Facts facts;
    std::string remarks;
    const Timing timing = settle_frames(all, interview);
    const double scale = settle_unit(all.layout, facts, remarks, interview);
    if (!timing.remark.empty()) remarks += ' ' + timing.remark;
    if (is_flipped) remarks += " Its y pointed down, as in a video, and is now negative.";
    facts.frame_rate = timing.frame_rate;
    facts.frames = timing.frames;

    std::vector<Sighting> sightings = in_order(all, number_tracks(all, facts), interview);
    all.seen = {};
    for (Sighting& each : sightings)
        each.position = {scale * each.position.x, (is_flipped ? -scale : scale) * each.position.y};
    facts.decimals = round_off(sightings, interview);
    interview.progress().at(1);
    facts.period = settle_period(sightings, remarks, interview);
    auto tracks = std::make_shared<const Tracks>(std::move(facts), std::move(sightings));

    std::size_t moves = 0;
    for (std::uint32_t row = 0; row < tracks->sightings().size(); ++row)
        moves += tracks->follows(row) ? 1 : 0;
    if (4 * moves < tracks->sightings().size())
        interview.warn(
            0,
            "few of its positions are in frames that follow one another, so few have a velocity");
    return {std::move(tracks), std::move(remarks)};
}

}  // namespace throng::tracking
