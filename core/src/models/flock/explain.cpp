#include "steering/explain.hpp"

#include "drawing/agents_in_frame.hpp"
#include "drawing/shapes.hpp"
#include "math/trig.hpp"
#include "models/flock/observation.hpp"
#include "models/flock/parameters.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <array>

namespace throng::flock {
namespace {

/// With more, the lines would be a solid disc.
constexpr std::size_t most_marked = 400;

struct RuleName {
    const char* label;
    int category;
};

constexpr RuleName name_of(Rule rule) {
    constexpr std::array<RuleName, rule_count> names{{{"Separation", 5},
                                                      {"Alignment", 0},
                                                      {"Cohesion", 2},
                                                      {"Wander", 0},
                                                      {"Boundary", 3},
                                                      {"Pointer", 4},
                                                      {"Flee", 1},
                                                      {"Current", 4},
                                                      {"Obstacles", 1}}};
    return names.at(static_cast<std::size_t>(rule));
}

constexpr float tone_of(Rule rule) {
    return category_tone(name_of(rule).category);
}

/// Draws the cells in which a boid's neighbours are sought, and returns how many others they hold.
std::int64_t draw_cells(const Engine& engine, Vec2 position, Frame& frame) {
    const GridLayout& layout = engine.sorted().grid.layout();
    const Vec2 size{layout.x.cell_size, layout.y.cell_size};
    const Topology topology = sight_topology(engine.parameters());
    const Boids& boids = engine.sorted().boids;
    const auto middle_of_cell = [&](Vec2 point) {
        const Vec2 local = point - boids.origin;
        return boids.origin + Vec2{(std::floor(local.x / size.x) + 0.5) * size.x,
                                   (std::floor(local.y / size.y) + 0.5) * size.y};
    };
    const Vec2 home = middle_of_cell(position);

    Lines edges{.width = 1};
    Areas ground{.opacity = 0.1F};
    for (const double row : {-1.0, 0.0, 1.0}) {
        for (const double column : {-1.0, 0.0, 1.0}) {
            const Vec2 middle =
                topology.at_home(home + Vec2{column * size.x, row * size.y}) - frame.origin;
            const Lines cell = outline({middle - size / 2, middle + size / 2}, 1);
            append(edges, cell, 0, 0.6F);
            for (const LinePiece& side : cell.items) ground.corners.push_back(side.from);
            ground.ring_sizes.push_back(4);
        }
    }
    add_under_agents(frame, {"cells", Ink::Outline, std::move(ground)});
    add_under_agents(frame, {"cells", Ink::Outline, std::move(edges)});

    std::int64_t held = 0;
    for (std::uint32_t place = 0; place < boids.size(); ++place) {
        const Vec2 offset = topology.offset(home, middle_of_cell(boids.position_at(place)));
        held += std::abs(offset.x) < 1.5 * size.x && std::abs(offset.y) < 1.5 * size.y ? 1 : 0;
    }
    return held - 1;
}

void draw_senses(const Engine& engine, const Boid& boid, const StepBreakdown& breakdown,
                 Frame& frame) {
    const FlockParameters& parameters = engine.parameters();
    const double sight = engine.conditions().perception_radius(static_cast<std::uint32_t>(boid.id));
    Lines lines{.width = 1.4F};
    append(lines, circle(boid.position - frame.origin, sight, 1), tone_of(Rule::Cohesion), 0.8F);
    append(lines, circle(boid.position - frame.origin, parameters.separation_radius, 1),
           tone_of(Rule::Separation), 0.8F);
    const auto line_to = [&](Vec2 offset, Rule rule, float opacity) {
        lines.items.push_back({frame.spot(boid.position), frame.spot(boid.position + offset),
                               opacity, opacity, tone_of(rule)});
    };
    for (const double side : {-1.0, 1.0}) {
        if (parameters.view_angle < 360)
            line_to(rotated(unit(boid.velocity), direction_at(side * parameters.view_angle / 720)) *
                        sight,
                    Rule::Cohesion, 0.8F);
    }
    const auto link = [&](std::span<const std::uint32_t> places, Rule rule, float opacity) {
        for (const std::uint32_t place : places.first(std::min(places.size(), most_marked)))
            line_to(sight_topology(parameters)
                        .offset(boid.position, engine.sorted().boids.position_at(place)),
                    rule, opacity);
    };
    link(breakdown.neighbours, Rule::Cohesion, 0.35F);
    link(breakdown.too_close, Rule::Separation, 0.7F);
    add_under_agents(frame, {"senses", Ink::Keyed, std::move(lines)});
}

}  // namespace

Explanation explain(const Engine& engine, std::uint32_t id, Frame& frame) {
    const FlockParameters& parameters = engine.parameters();
    const Boids& boids = engine.sorted().boids;
    const std::uint32_t place = boids.place_of(id);
    const Boid boid = boids[place];
    const StepBreakdown breakdown =
        break_down_step(engine.sorted(), engine.conditions(), engine.influences(), place);

    steering::Move move{boid.position,           boid.velocity,
                        breakdown.next_velocity, engine.conditions().top_speed(id),
                        parameters.max_force,    engine.conditions().parameters.time_step};
    for (const StepBreakdown::Term& term : breakdown.terms)
        move.urges.push_back({name_of(term.rule).label, name_of(term.rule).category, term.weight,
                              term.force, term.shortfall});

    const std::int64_t in_cells = draw_cells(engine, boid.position, frame);
    draw_senses(engine, boid, breakdown, frame);
    // Arrows keep to a size that can be seen, whatever the radii.
    const double body = agent_size(frame);
    Explanation why =
        steering::explain(move, std::clamp(reach(parameters), 3 * body, 6 * body), frame);
    why.reach = std::max(why.reach, 1.7 * reach(parameters));

    const auto count = [&](const char* label, std::int64_t boid_count, Ink ink, float tone) {
        why.rows.push_back(
            {.label = label, .value = static_cast<double>(boid_count), .ink = ink, .tone = tone});
    };
    count("In the nine cells", in_cells, Ink::Outline, 0);
    count("Neighbours", std::ssize(breakdown.neighbours), Ink::Keyed, tone_of(Rule::Cohesion));
    count("Too close", std::ssize(breakdown.too_close), Ink::Keyed, tone_of(Rule::Separation));
    return why;
}

}  // namespace throng::flock
