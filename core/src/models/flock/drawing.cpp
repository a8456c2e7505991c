#include "drawing/legends.hpp"
#include "drawing/scenery.hpp"
#include "drawing/shapes.hpp"
#include "model/common_settings.hpp"
#include "models/flock/census.hpp"
#include "models/flock/observation.hpp"
#include "models/flock/parameters.hpp"
#include "models/flock/survey.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng::flock {
namespace {

/// Lines between neighbours are left out of flocks that take more distance checks than this.
constexpr std::uint64_t most_checks_for_lines = 150'000;

/// Gives each glyph, by id, the tone of its boid's place in `boids`.
template <class ToneAt>
void tone_glyphs(std::span<Glyph> glyphs, const Boids& boids, const ToneAt& tone_at) {
    for (std::uint32_t place = 0; place < boids.size(); ++place) {
        glyphs[boids.ids[place]].tone = static_cast<float>(std::min<double>(1, tone_at(place)));
    }
}

/// About the most neighbours that a boid has when all keep their distance. It depends on the
/// parameters alone, so that a colour keeps its meaning while the flock moves.
double full_neighbourhood(const Engine& engine) {
    const FlockParameters& parameters = engine.parameters();
    const double ratio = parameters.perception_radius / std::max(parameters.separation_radius, 1.0);
    return 10 * std::clamp(std::round(ratio * ratio / 2), 1.0, 6.0);
}

Legend colour_by_neighbours(std::span<Glyph> glyphs, const Engine& engine) {
    Census census(engine.sorted(), engine.conditions());
    const auto counts = census.neighbour_counts();
    const double full = full_neighbourhood(engine);
    tone_glyphs(glyphs, engine.sorted().boids,
                [&](std::uint32_t boid) { return counts[boid] / full; });
    return neighbours_legend(full);
}

Legend colour_by_speed(std::span<Glyph> glyphs, const Engine& engine) {
    const FlockParameters& parameters = engine.parameters();
    const double top =
        std::max<double>(parameters.max_speed * (1 + parameters.variation), resting_speed);
    const Boids& boids = engine.boids();
    tone_glyphs(glyphs, boids,
                [&](std::uint32_t boid) { return length(boids.velocities[boid]) / top; });
    return speed_legend(top, "u/s");
}

Legend colour_by_group(std::span<Glyph> glyphs, const Engine& engine) {
    constexpr int alone = category_count - 1;
    constexpr std::uint32_t others = alone - 1;
    Census census(engine.sorted(), engine.conditions());
    const auto groups = census.groups();
    const auto sizes = census.group_sizes();
    tone_glyphs(glyphs, engine.sorted().boids, [&](std::uint32_t boid) {
        return category_tone(
            sizes[groups[boid]] == 1 ? alone : static_cast<int>(std::min(groups[boid], others)));
    });
    Legend legend{.title = "Group, largest first", .map = ColourMap::Categories};
    for (const char* label : {"1", "2", "3", "4", "5", "6+", "lone"}) {
        legend.marks.push_back({category_tone(static_cast<int>(legend.marks.size())), label});
    }
    return legend;
}

std::optional<Legend> colour(std::span<Glyph> glyphs, const Engine& engine, ColourBy by) {
    if (by == ColourBy::Heading) return colour_by_heading(glyphs);
    if (by == ColourBy::Speed) return colour_by_speed(glyphs, engine);
    if (excessive_checks(engine)) return std::nullopt;
    return by == ColourBy::Group ? colour_by_group(glyphs, engine)
                                 : colour_by_neighbours(glyphs, engine);
}

Glyphs boid_glyphs(const Engine& engine, const Look& look, const Frame& frame) {
    const Boids& boids = engine.boids();
    Glyphs glyphs{look.glyph, static_cast<float>(look.glyph_size),
                  std::vector<Glyph>(boids.size())};
    for (std::uint32_t place = 0; place < boids.size(); ++place) {
        const std::uint32_t id = boids.ids[place];
        glyphs.items[id] = {frame.spot(boids.position_at(place)),
                            Spot::at(engine.heading(id, boids.velocities[place]))};
    }
    return glyphs;
}

/// Each boid draws its own half of a link, so one that only it can see stops half way.
Lines neighbour_lines(const Engine& engine, const Frame& frame) {
    const Boids& boids = engine.sorted().boids;
    const Topology topology = sight_topology(engine.parameters());
    constexpr float opacity = 0.4F;
    Lines lines;
    for_each_link(
        engine.sorted(), engine.conditions(), [&](std::uint32_t boid, std::uint32_t neighbour) {
            const Vec2 from = boids.position_at(boid);
            const Vec2 middle = from + topology.offset(from, boids.position_at(neighbour)) / 2;
            lines.items.push_back({frame.spot(from), frame.spot(middle), opacity, opacity});
        });
    return lines;
}

Lines trails_of(const Glyphs& heads, AgentId first_id, const Engine& engine, const Look& look,
                const Trails& trails, const Frame& frame) {
    const auto id_of = [first_id](std::size_t index) {
        return first_id + static_cast<AgentId>(index);
    };
    Lines lines = trails.fading(heads.items, id_of, {look.trail_length, look.trail_fade},
                                {frame.origin, motion_topology(engine.parameters())});
    // A stroke runs on into its trail.
    if (look.glyph == Shape::Stroke)
        lines.world_width = 0.18F * static_cast<float>(look.glyph_size);
    return lines;
}

Glyphs leader_glyphs(const Glyphs& boids, const Engine& engine) {
    const auto leaders =
        std::min<std::ptrdiff_t>(std::ssize(boids.items), engine.parameters().leaders);
    return {
        Shape::Triangle, 1.5F * boids.size, {boids.items.begin(), boids.items.begin() + leaders}};
}

void draw_predators(Frame& frame, const Engine& engine, const Look& look, const Trails& trails) {
    Glyphs predators{Shape::Triangle, static_cast<float>(2.4 * look.glyph_size)};
    for (const Vehicle& predator : engine.predators())
        predators.items.push_back({frame.spot(predator.position()), Spot::at(predator.heading())});
    if (predators.items.empty()) return;
    // A longer, softer trail than the boids', to show the corners that it cuts.
    Look longer = look;
    longer.trail_length *= 4;
    longer.trail_fade /= 3;
    frame.layers.push_back(
        {"predator trails", Ink::Bright,
         trails_of(predators, engine.boids().size(), engine, longer, trails, frame)});
    frame.layers.push_back({"predators", Ink::Bright, std::move(predators)});
}

void draw_arena(Frame& frame, const FlockParameters& parameters) {
    if (parameters.boundary == Boundary::Open) return;
    if (parameters.boundary != Boundary::TurnBack) {
        frame.layers.push_back({"arena", Ink::Outline, dashed_outline(frame.stage, 1.5)});
        return;
    }
    frame.layers.push_back({"arena", Ink::Outline, outline(frame.stage, 1.5)});
    if (2 * parameters.margin < std::min(parameters.width, parameters.height)) {
        frame.layers.push_back(
            {"margin", Ink::Faint, dashed_outline(frame.stage.grown(-parameters.margin), 1)});
    }
}

}  // namespace

const SettingTable<Look>& look_table() {
    // clang-format off
    static const SettingTable<Look> table{
        {&Look::colour_by, {
            .key = "colour_by", .label = "Colour by",
            .options = {{"neighbours", "Neighbours"}, {"heading", "Heading"}, {"speed", "Speed"}, {"group", "Group"}},
            .level = Level::Basic,
            .help = "What a boid's colour shows."}},
        {&Look::trail_length, trail_setting()},
        {&Look::trail_fade, {
            .key = "trail_fade", .label = "Trails fade by", .unit = "a step",
            .limits = {0, 1}, .slider = {0, 0.5},
            .help = "Trails start at full strength and lose more of it with each step; at 0 they fade evenly."}},
        {&Look::glyph, glyph_setting()},
        {&Look::glyph_size, glyph_size_setting({0.1, 10'000}, {2, 60})},
        {&Look::neighbour_lines, {
            .key = "neighbour_lines", .label = "Lines between neighbours",
            .help = "When on, each boid draws a line half way to every neighbour."}},
        {&Look::show_field, {
            .key = "show_field", .label = "The current",
            .help = "When on, streaks show the flow field while boids follow it."}},
    };
    // clang-format on
    return table;
}

Frame draw(const Engine& engine, const Look& look, const Trails& trails) {
    const FlockParameters& parameters = engine.parameters();
    Frame frame{.stage = {{}, arena_size(parameters)},
                .enclosed = parameters.boundary != Boundary::Open,
                .focus = engine.centre()};
    frame.extent = engine.boids().size() > 0 ? engine.boids().bounds() : frame.stage;
    if (!frame.enclosed) frame.origin = origin_near(frame.focus);
    draw_arena(frame, parameters);
    if (const auto current = engine.current(); current && look.show_field) {
        const Rect stage{frame.stage.low - frame.origin, frame.stage.high - frame.origin};
        const auto flow_at = [&](Vec2 spot) { return current->flow_at(frame.origin + spot); };
        frame.layers.push_back({"current", Ink::Outline, streaks(stage, flow_at)});
    }

    draw_scenery(frame, *engine.obstacles().scene(), engine.obstacles().walls());
    Glyphs boids = boid_glyphs(engine, look, frame);
    frame.legend = colour(boids.items, engine, look.colour_by);
    if (!frame.legend) frame.omissions.emplace_back("Too crowded to colour in good time");
    const Ink ink = frame.legend ? Ink::Toned : Ink::Plain;

    if (look.neighbour_lines && engine.sorted().grid.adjacent_pairs() > most_checks_for_lines) {
        frame.omissions.emplace_back("Too many neighbours to draw their lines");
    } else if (look.neighbour_lines) {
        frame.layers.push_back({"neighbours", Ink::Outline, neighbour_lines(engine, frame)});
    }
    frame.layers.push_back({"trails", ink, trails_of(boids, 0, engine, look, trails, frame)});
    Glyphs leaders = leader_glyphs(boids, engine);
    frame.layers.push_back({"boids", ink, std::move(boids), Layer::Role::Agents});
    if (!leaders.items.empty())
        frame.layers.push_back({"leaders", Ink::Highlight, std::move(leaders)});
    draw_predators(frame, engine, look, trails);

    if (const auto pointer = engine.conditions().pointer;
        pointer && parameters.pointer_weight != 0) {
        const auto size = static_cast<float>(1.5 * look.glyph_size);
        frame.layers.push_back(
            {"pointer", Ink::Highlight, Glyphs{Shape::Ring, size, {{frame.spot(*pointer)}}}});
    }
    return frame;
}

}  // namespace throng::flock
