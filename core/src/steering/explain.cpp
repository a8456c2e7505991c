#include "steering/explain.hpp"

#include "drawing/shapes.hpp"
#include "steering/steering.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng::steering {
namespace {

using Role = Explanation::Role;

Vec2 acceleration_of(const Move& move) {
    return (move.next_velocity - move.velocity) / move.time_step;
}

std::string manoeuvre(const Move& move) {
    if (length(move.velocity) < resting_speed) return "Setting off";
    const Vec2 way = unit(acceleration_of(move));
    const double sideways = cross(unit(move.velocity), way);
    const double ahead = dot(unit(move.velocity), way);
    constexpr double slight = 0.4;
    if (std::abs(sideways) < slight) return ahead > 0 ? "Speeding up" : "Slowing";
    std::string turn = sideways > 0 ? "Turning left" : "Turning right";
    if (std::abs(ahead) < slight) return turn;
    return turn + (ahead > 0 ? " and speeding up" : " and slowing");
}

std::string summary_of(const Move& move) {
    const Vec2 acceleration = acceleration_of(move);
    if (std::ranges::all_of(move.urges,
                            [](const Urge& urge) { return urge.force * urge.weight == Vec2{}; }))
        return "Nothing is steering it.";
    if (length(acceleration) <= move.max_force / 100) return "Keeping on as it is.";
    const Urge chief = std::ranges::max(move.urges, {}, [&](const Urge& urge) {
        return dot(urge.force, acceleration) * urge.weight;
    });
    std::string cause = canonical(chief.label);
    std::ranges::replace(cause, '_', ' ');
    return manoeuvre(move) + ", mostly for “" + cause + "”.";
}

/// In units of the top speed.
Inset velocity_diagram(const Move& move) {
    const double top = std::max({move.max_speed, length(move.velocity), 1e-9});
    const Vec2 velocity = move.velocity / top;
    constexpr double head = 0.2;
    Inset diagram{.stage = Rect{}.grown(1.05)};
    diagram.layers.push_back({"top speed", Ink::Outline, circle({}, move.max_speed / top, 1)});
    add_arrow(diagram.layers, {"velocity", Ink::Solid}, {}, velocity, head);
    for (const Urge& urge : move.urges) {
        if (urge.shortfall == Vec2{} || urge.weight == 0) continue;
        const Vec2 desired = velocity + urge.shortfall / top;
        const float tone = category_tone(urge.category);
        Lines ray{.width = 1.3F};
        append(ray, dashed_line({}, desired, 0.12), tone);
        diagram.layers.push_back({"desired", Ink::Keyed, std::move(ray)});
        add_arrow(diagram.layers, {"desired minus velocity", Ink::Keyed, tone}, velocity, desired,
                  head);
    }
    return diagram;
}

}  // namespace

Explanation explain(const Move& move, double reach, Frame& frame) {
    Explanation why{.position = move.position,
                    .reach = 1.7 * reach,
                    .summary = summary_of(move),
                    .diagram = velocity_diagram(move),
                    .diagram_caption =
                        "Velocities. Each rule desires the dashed one, and steers along the arrow: "
                        "desired minus velocity."};
    const auto add = [&](std::string label, Vec2 force, Role role, Stroke pen) {
        why.rows.push_back({std::move(label), force, "u/s²", role, pen.ink, pen.tone});
        if (force == Vec2{}) return;
        const Vec2 here = move.position - frame.origin;
        add_arrow(frame.layers, pen, here, here + force * (0.75 * reach / move.max_force),
                  reach / 5);
    };
    Vec2 sum;
    for (const Urge& urge : move.urges) {
        add(urge.label + " × " + rounded(urge.weight), urge.force * urge.weight, Role::Part,
            {"force", Ink::Keyed, category_tone(urge.category)});
        sum += urge.force * urge.weight;
    }
    add("Sum", sum, Role::Sum, {"sum", Ink::Bright});
    why.rows.push_back({"Within its limits", acceleration_of(move), "u/s²", Role::Outcome});
    why.rows.push_back({"Velocity", move.velocity, "u/s", Role::Detail, Ink::Solid});
    return why;
}

}  // namespace throng::steering
