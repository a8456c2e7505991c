#include "drawing/legends.hpp"
#include "drawing/shapes.hpp"
#include "models/swarmalators/observation.hpp"

namespace throng::swarmalators {
namespace {

/// Every state fits within this of its centre.
constexpr double stage_radius = 1.6;
constexpr std::uint32_t most_in_map = 1500;

/// Phase up against the angle round the centre across, in which a wave is a slanting line.
Inset phase_map(std::span<const Glyph> all, Vec2 centre) {
    Glyphs dots{Shape::Dot, 0.04F};
    for (std::size_t id = 0; id < all.size(); id += all.size() / most_in_map + 1) {
        const Vec2 place{positive_turns_of(all[id].position.point() - centre), all[id].tone};
        dots.items.push_back({.position = Spot::at(place), .tone = all[id].tone});
    }
    const Rect square{{}, {1, 1}};
    return {
        square.grown(0.1),
        {{"square", Ink::Outline, outline(square, 1)}, {"phases", Ink::Toned, std::move(dots)}}};
}

}  // namespace

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::trail_length, trail_setting()},
        {&Look::phase_map, {
            .key = "phase_map", .label = "Phase against angle", .level = Level::Basic,
            .help = "When on, a square beside the swarm shows each one's phase, upwards, against its angle round the centre."}},
    };
    // clang-format on
    return table;
}

Frame draw(const Engine& engine, const Look& look, const Trails& trails) {
    const Swarm& swarm = engine.swarm();
    // Every pull has its equal and opposite, so the centre stays where it began.
    const Vec2 centre = engine.centre();
    const Vec2 origin = origin_near(centre);
    Glyphs dots{Shape::Dot, std::min(0.25F, 2 / std::sqrt(static_cast<float>(swarm.size()) + 1)),
                std::vector<Glyph>(swarm.size())};
    for (std::uint32_t id = 0; id < swarm.size(); ++id)
        dots.items[id] = {.position = Spot::at(swarm.positions[id] - origin),
                          .tone = static_cast<float>(to_turns(swarm.phases[id]))};

    const Vec2 home = length(centre) > stage_radius ? centre : Vec2{};
    Frame frame{.origin = origin,
                .stage = Rect::at(home).grown(stage_radius),
                .focus = centre,
                .extent = Rect::round(swarm.positions),
                .legend = phase_legend()};
    if (look.phase_map) {
        frame.inset = phase_map(dots.items, centre - origin);
        frame.caption = "The swarm, and its phases (up) against angle round the centre (across)";
    }
    frame.layers.push_back(
        {"trails", Ink::Toned, trails.fading(dots.items, {look.trail_length}, {origin})});
    frame.layers.push_back({"swarmalators", Ink::Toned, std::move(dots), Layer::Role::Agents});
    return frame;
}

}  // namespace throng::swarmalators
