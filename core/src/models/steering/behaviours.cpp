#include "models/steering/behaviours.hpp"

#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "steering/steering.hpp"
#include "text/spelling.hpp"

namespace throng::steering {
namespace {

enum class Other : std::uint8_t { Wander = 5, Contain, FollowPath, FollowField, Separate, Avoid };

FieldSpec distance_field(const std::string& key, const std::string& label, double initial,
                         const std::string& help) {
    return {.key = key,
            .label = label,
            .unit = "u",
            .kind = FieldKind::Number,
            .limits = distances,
            .slider = {0, 400},
            .initial = initial,
            .help = help};
}

Target target_of(const FieldValue& value) {
    return std::visit(Overloaded{[](Vec2 point) -> Target { return point; },
                                 [](AtPointer pointer) -> Target { return pointer; },
                                 [](double id) -> Target { return static_cast<AgentId>(id); },
                                 [](const auto& /*nobody*/) -> Target { return {}; }},
                      value);
}

std::vector<PartKind> declare_kinds() {
    constexpr Range anywhere{-limits::coordinate, limits::coordinate};
    // clang-format off
    const FieldSpec weight{
        .key = "weight", .label = "Weight", .kind = FieldKind::Number, .limits = weights,
        .slider = {0, 4}, .initial = 1, .help = "What its force is multiplied by."};
    const FieldSpec target{
        .key = "target", .label = "Target", .unit = "u", .kind = FieldKind::Target, .limits = anywhere,
        .required = true, .help = "A point, \"pointer\", or another vehicle's id or name."};
    return {
        {"seek", "Seek", "Heads for the target at top speed.", {weight, target}},
        {"flee", "Flee", "Heads away from the target at top speed.", {weight, target}},
        {"arrive", "Arrive", "Heads for the target, and slows so as to stop there.", {weight, target,
            distance_field("slowing_radius", "Slowing radius", 100, "How far from the target it starts to slow.")}},
        {"pursue", "Pursue", "Seeks where the target will be.", {weight, target}},
        {"evade", "Evade", "Flees where the target will be.", {weight, target}},
        {"wander", "Wander", "Seeks a point that drifts round a circle held in front.", {weight,
            distance_field("radius", "Circle's radius", Wander().radius, "A larger circle makes sharper turns."),
            distance_field("distance", "Circle's distance", Wander().distance, "How far in front the circle is held."),
            {.key = "jitter", .label = "Jitter", .unit = "rad", .kind = FieldKind::Number, .limits = jitters,
             .slider = {0, 2}, .initial = Wander().jitter,
             .help = "The most that the point drifts in a sixtieth of a second."}}},
        {"contain", "Contain", "Turns back from the edges of the arena.", {weight,
            distance_field("margin", "Margin", 80, "How far from an edge it starts to turn.")}},
        {"follow_path", "Follow a path", "Steers back to the path whenever it is about to leave the corridor.", {weight,
            distance_field("radius", "Corridor's radius", Corridor().radius, "How far the point in front may stray from the path."),
            distance_field("look_ahead", "Look ahead", Corridor().look_ahead, "How far in front it looks, and how far along the path it then aims."),
            {.key = "closed", .label = "Closed loop", .kind = FieldKind::Switch, .initial = 0,
             .help = "Whether the last point leads back to the first."},
            {.key = "path", .label = "Path", .unit = "u", .kind = FieldKind::Path, .limits = anywhere,
             .required = true, .help = "Two points or more, as [[x, y], [x, y]]."}}},
        {"follow_field", "Follow the field", "Goes with the flow field at top speed.", {weight}},
        {"separate", "Separate", "Heads away from other vehicles that are too close.", {weight,
            distance_field("radius", "Radius", 36, "How close is too close.")}},
        {"avoid", "Avoid obstacles", "Turns by as little as will clear the obstacles ahead.",
         {weight,
          distance_field("look_ahead", "Look ahead", 120, "How far in front the way must be clear."),
          distance_field("clearance", "Clearance", 20, "The gap that it leaves beside an obstacle.")}},
    };
    // clang-format on
}

}  // namespace

const std::vector<PartKind>& behaviour_kinds() {
    static const std::vector<PartKind> kinds = declare_kinds();
    return kinds;
}

Part plain_behaviour(std::string_view kind) {
    return new_part({.part_kinds = behaviour_kinds()}, index_of(kind, behaviour_kinds()), {}, {});
}

Behaviour behaviour_of(const Part& part) {
    const auto field = [&](std::string_view key) -> const FieldValue& {
        return part.fields[index_of(key, behaviour_kinds()[part.kind].fields)];
    };
    const auto number = [&](std::string_view key) { return std::get<double>(field(key)); };
    const double weight = number("weight");
    if (part.kind <= static_cast<std::size_t>(Aim::Evade)) {
        const auto aim = static_cast<Aim>(part.kind);
        return {weight, Aimed{aim, target_of(field("target")),
                              aim == Aim::Arrive ? number("slowing_radius") : 0}};
    }
    switch (static_cast<Other>(part.kind)) {
        case Other::Wander:
            return {weight, Wander{number("radius"), number("distance"), number("jitter")}};
        case Other::Contain: return {weight, Contain{number("margin")}};
        case Other::FollowPath:
            return {weight,
                    FollowPath{std::get<Polyline>(field("path")),
                               {number("radius"), number("look_ahead"), number("closed") != 0}}};
        case Other::Separate: return {weight, Separate{number("radius")}};
        case Other::Avoid: return {weight, Avoid{number("look_ahead"), number("clearance")}};
        case Other::FollowField: break;
    }
    return {weight, FollowField{}};
}

}  // namespace throng::steering
