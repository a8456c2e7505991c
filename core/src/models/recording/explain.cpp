#include "drawing/agents_in_frame.hpp"
#include "drawing/shapes.hpp"
#include "math/angle.hpp"
#include "math/trig.hpp"
#include "models/recording/observation.hpp"
#include "text/spelling.hpp"

namespace throng::recording {
namespace {

/// The sightings that a velocity is taken from, and a few more, measured from the present one.
Inset recent_moves(const Player& player, std::uint32_t row, Vec2 velocity) {
    const Tracks& tracks = player.tracks();
    const int shown = player.parameters().velocity_window + 3;
    Polyline way{Vec2()};
    for (int back = 0; back < shown && tracks.follows(row - back); ++back)
        way.push_back(way.back() - tracks.move_to(row - back));
    std::ranges::reverse(way);
    for (int on = 1; on <= shown && tracks.follows(row + on); ++on)
        way.push_back(way.back() + tracks.move_to(row + on));
    double reach = 1e-12;
    for (const Vec2 point : way) reach = std::max(reach, length(point));
    Glyphs dots{Shape::Dot, 0.12F};
    for (Vec2& point : way) dots.items.push_back({Spot::at(point = point / reach)});

    Inset inset{Rect().grown(1.15),
                {{"way", Ink::Faint, polyline(way, false, 1.5)},
                 {"sightings", Ink::Plain, std::move(dots)}}};
    if (length(velocity) > 0)
        add_arrow(inset.layers, {"velocity", Ink::Highlight}, {}, unit(velocity) * 0.8, 0.15);
    return inset;
}

Lines whole_track(const Tracks& tracks, std::uint32_t row, Vec2 origin) {
    const auto own = std::ranges::equal_range(tracks.sightings(), tracks[row].track, {},
                                              &Tracks::Sighting::track);
    const auto first = static_cast<std::uint32_t>(own.begin() - tracks.sightings().begin());
    constexpr std::uint32_t most_each_way = most_segments / 4;
    Lines lines;
    for (std::uint32_t each = row - std::min(row - first, most_each_way);
         each < std::min<std::size_t>(first + own.size(), row + most_each_way); ++each)
        add_trail(lines, tracks, each, 1, origin, 0);
    for (LinePiece& piece : lines.items) piece.to_opacity = piece.from_opacity;
    return lines;
}

}  // namespace

Explanation explain(const Player& player, std::size_t place, Frame& frame) {
    const Tracks& tracks = player.tracks();
    const Tracks::Facts& facts = tracks.facts();
    const std::uint32_t row = player.rows()[place];
    const Vec2 velocity = player.agents().velocities[place];
    add_under_agents(frame, {"track", Ink::Highlight, whole_track(tracks, row, frame.origin)});

    Explanation why{
        .position = tracks[row].position,
        .reach = 2 * player.parameters().link,
        .summary = "This is what was seen" +
                   (facts.names.empty() ? "" : " of " + in_quotes(facts.names[tracks[row].track])) +
                   ". Why it moved is for a model to say.",
        .diagram = recent_moves(player, row, velocity),
        .diagram_caption =
            "Where it was in the frames before and after this one, and the heading that is taken "
            "from them."};
    if (std::isnan(velocity.x)) {
        why.rows.push_back({"Velocity", "unknown: seen in this frame alone"});
    } else {
        why.rows = {
            {"Velocity", velocity, facts.unit + "/s", Explanation::Role::Outcome, Ink::Highlight},
            {"Speed", length(velocity), facts.unit + "/s"}};
    }
    if (tracks.follows(row) && tracks.follows(row + 1)) {
        const Vec2 before = tracks.move_to(row);
        const Vec2 after = tracks.move_to(row + 1);
        why.rows.push_back(
            {"Turning left", full_turn * turns_between(before, after) * facts.frame_rate, "rad/s"});
    }
    const measure::Configuration& agents = player.agents();
    std::optional<double> nearest;
    for (std::size_t other = 0; other < agents.size(); ++other) {
        const double distance =
            length(agents.topology.offset(agents.positions[place], agents.positions[other]));
        if (other != place) nearest = std::min(distance, nearest.value_or(distance));
    }
    if (nearest) why.rows.push_back({"Nearest other", *nearest, facts.unit});
    return why;
}

}  // namespace throng::recording
