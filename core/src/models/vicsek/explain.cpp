#include "drawing/agents_in_frame.hpp"
#include "drawing/shapes.hpp"
#include "math/angle.hpp"
#include "math/trig.hpp"
#include "models/vicsek/observation.hpp"

namespace throng::vicsek {
namespace {

using Role = Explanation::Role;

constexpr float mean_tone = category_tone(0);
constexpr float noise_tone = category_tone(5);
/// With more, the lines would be a solid disc.
constexpr std::size_t most_marked = 400;

struct Headings {
    Vec2 own;
    Vec2 mean;
    Vec2 next;
    std::vector<Vec2> of_neighbours;
};

/// The headings that the noise could give it.
Areas fan_round(Vec2 mean, double noise) {
    constexpr int pieces = 48;
    const double turns = std::min(1.0, noise / full_turn);
    Areas fan{.corners = {Spot{}}, .ring_sizes = {pieces + 2}, .opacity = 0.25F};
    for (int piece = 0; piece <= pieces; ++piece)
        fan.corners.push_back(
            Spot::at(rotated(mean, direction_at(turns * (piece - pieces / 2.0) / pieces))));
    return fan;
}

Inset compass(const Headings& headings, double noise) {
    constexpr double head = 0.2;
    Lines ticks{.width = 1.4F};
    for (const Vec2 heading : headings.of_neighbours)
        ticks.items.push_back({Spot::at(heading), Spot::at(heading * 1.15), 0.7F, 0.7F, mean_tone});
    Inset diagram{.stage = Rect{}.grown(1.25)};
    diagram.layers.push_back({"noise", Ink::Outline, fan_round(headings.mean, noise)});
    diagram.layers.push_back({"circle", Ink::Outline, circle({}, 1, 1)});
    diagram.layers.push_back({"neighbours", Ink::Keyed, std::move(ticks)});
    add_arrow(diagram.layers, {"own", Ink::Bright}, {}, headings.own * 0.6, head);
    add_arrow(diagram.layers, {"mean", Ink::Keyed, mean_tone}, {}, headings.mean, head);
    add_arrow(diagram.layers, {"next", Ink::Highlight}, {}, headings.next, head);
    return diagram;
}

}  // namespace

Explanation explain(const Engine& engine, AgentId id, Frame& frame) {
    const Parameters& parameters = engine.parameters();
    const Particles& particles = engine.sorted().particles;
    const std::uint32_t place = particles.place_of(id);
    const Vec2 position = particles.positions[place];
    const std::vector<std::uint32_t> near = neighbourhood_of(engine.sorted(), parameters, place);

    Headings headings{.own = particles.velocities[place]};
    Vec2 sum;
    Lines senses{.width = 1.4F};
    append(senses, circle(position, parameters.radius, 1), mean_tone, 0.8F);
    for (const std::uint32_t other : near) {
        sum += particles.velocities[other];
        if (other == place || headings.of_neighbours.size() == most_marked) continue;
        headings.of_neighbours.push_back(particles.velocities[other]);
        const Vec2 there =
            position + parameters.torus().offset(position, particles.positions[other]);
        senses.items.push_back({Spot::at(position), Spot::at(there), 0.35F, 0.35F, mean_tone});
    }
    add_under_agents(frame, {"senses", Ink::Keyed, std::move(senses)});

    headings.mean = sum == Vec2{} ? headings.own : unit(sum);
    const Vec2 misread = sum + direction_at(to_turns(engine.conditions().misreading(id))) *
                                   (parameters.vectorial_noise * static_cast<double>(near.size()));
    const double slip =
        engine.conditions().slip(id) +
        (parameters.vectorial_noise > 0 ? turns_between(headings.mean, misread) : 0);
    // The vectorial noise can turn it any way if it is longer than the mean.
    const double sine = parameters.vectorial_noise * static_cast<double>(near.size()) /
                        std::max(length(sum), 1e-12);
    const double fan =
        parameters.noise +
        (sine < 1 ? 2 * full_turn * turns_of({std::sqrt(1 - sine * sine), sine}) : full_turn);
    headings.next = rotated(headings.mean, direction_at(slip));
    const double to_mean = turns_between(headings.own, headings.mean);
    return {
        .position = position,
        .reach = 1.5 * parameters.radius,
        .summary =
            near.size() == 1
                ? "Alone: only the noise turns it."
                : "It takes the mean heading of its neighbours and itself, give or take the noise.",
        .rows = {{"Turn to the mean", full_turn * to_mean, "rad", Role::Part, Ink::Keyed,
                  mean_tone},
                 {"Noise", full_turn * slip, "rad", Role::Part, Ink::Keyed, noise_tone},
                 {"Whole turn", full_turn * (to_mean + slip), "rad", Role::Sum},
                 {"Next heading", full_turn * positive_turns_of(headings.next), "rad",
                  Role::Outcome, Ink::Highlight},
                 {"Neighbours", static_cast<double>(near.size() - 1)}},
        .diagram = compass(headings, fan),
        .diagram_caption =
            "Its neighbours' headings round the rim, and their mean. The noise picks its next "
            "heading from the fan."};
}

}  // namespace throng::vicsek
