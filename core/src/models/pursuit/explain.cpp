#include "drawing/agents_in_frame.hpp"
#include "drawing/shapes.hpp"
#include "math/trig.hpp"
#include "models/pursuit/observation.hpp"

#include <algorithm>

namespace throng::pursuit {
namespace {

using Role = Explanation::Role;

constexpr float own_tone = category_tone(0);
constexpr float target_tone = category_tone(5);

/// Draws the angle between the runner's way and the line to the middle of them all, and returns it
/// in degrees.
double draw_spiral_angle(const Pursuit& pursuit, Vec2 position, Vec2 velocity, Frame& frame) {
    Vec2 sum;
    double count = 0;
    for (std::size_t id = 0; id < pursuit.next_id(); ++id) {
        if (!pursuit.contains(id)) continue;
        sum += pursuit.runner(id).position;
        ++count;
    }
    const Vec2 inward = sum / count - position;
    const double turns = turns_between(inward, velocity);
    Polyline arc;
    for (int piece = 0; piece <= 16; ++piece)
        arc.push_back(position + rotated(inward, direction_at(turns * piece / 16)) * 0.4);
    Lines lines{.width = 2};
    append(lines, polyline(arc, false, 2), 0);
    append(lines, dashed_line(position, position + inward, length(inward) / 12 + 1e-9), 0);
    frame.layers.push_back({"spiral angle", Ink::Highlight, std::move(lines)});
    return 360 * std::abs(turns);
}

/// Turned so that the line of sight runs to the right.
Inset chase_diagram(Vec2 sight, Vec2 velocity, Vec2 its_velocity) {
    const double scale = 0.8 / std::max({length(velocity), length(its_velocity), 1e-9});
    const Vec2 turn = Vec2{sight.x, -sight.y} * scale;
    const Vec2 chaser{-1.2, 0};
    const Vec2 target{0.5, 0};
    Inset diagram{.stage = {{-1.4, -0.9}, {1.4, 0.9}}};
    diagram.layers.push_back({"sight", Ink::Solid, dashed_line(chaser, {1.35, 0}, 0.12)});
    add_arrow(diagram.layers, {"velocity", Ink::Keyed, own_tone}, chaser,
              chaser + rotated(velocity, turn), 0.2);
    add_arrow(diagram.layers, {"its velocity", Ink::Keyed, target_tone}, target,
              target + rotated(its_velocity, turn), 0.2);
    diagram.layers.push_back({"runners", Ink::Bright,
                              Glyphs{Shape::Dot, 0.3F, {{Spot::at(chaser)}, {Spot::at(target)}}}});
    return diagram;
}

}  // namespace

Explanation explain(const Pursuit& pursuit, AgentId id, Frame& frame) {
    const Runner& runner = pursuit.runner(id);
    const RunnerProgress progress = pursuit.progress(id);
    Explanation why{
        .position = runner.position,
        .reach = length(frame.stage.size()) / 4,
        .rows = {{"Velocity", progress.velocity, "u/s"}, {"Distance run", progress.distance, "u"}}};
    if (!runner.target) {
        why.summary = progress.velocity == Vec2{}
                          ? "Standing still: it has no target and no heading."
                          : "Holding its heading: it chases nobody.";
        return why;
    }
    const std::string target = "runner " + std::to_string(*runner.target);
    why.rows.push_back({"Gap", progress.gap.value_or(0), "u", Role::Detail, Ink::Bright});
    if (progress.caught) {
        why.summary = "Stopped: it has caught " + target + '.';
        return why;
    }

    const Vec2 end = pursuit.runner(*runner.target).position;
    const Vec2 sight = unit(end - runner.position);
    const Vec2 its_velocity = pursuit.progress(*runner.target).velocity;
    const double approach = dot(progress.velocity, sight);
    add_under_agents(frame, {"line of sight", Ink::Bright,
                             Lines{2.5, {{Spot::at(runner.position), Spot::at(end)}}}});
    // Two runners have their middle on the line of sight.
    if (pursuit.next_id() > 2)
        why.rows.push_back({"Spiral angle",
                            draw_spiral_angle(pursuit, runner.position, progress.velocity, frame),
                            "°", Role::Detail, Ink::Highlight});
    why.rows.insert(
        why.rows.begin(),
        {{"It closes at", approach, "u/s", Role::Part, Ink::Keyed, own_tone},
         {"Its target closes at", -dot(its_velocity, sight), "u/s", Role::Part, Ink::Keyed,
          target_tone},
         {"The gap shrinks at", dot(progress.velocity - its_velocity, sight), "u/s", Role::Sum}});
    why.summary = approach < 0.999 * length(progress.velocity)
                      ? "Turning towards " + target + " as fast as it can."
                      : "Running straight at " + target + '.';
    why.diagram = chase_diagram(sight, progress.velocity, its_velocity);
    why.diagram_caption =
        "The two velocities. Only their parts along the dashed line of sight change the gap.";
    return why;
}

}  // namespace throng::pursuit
