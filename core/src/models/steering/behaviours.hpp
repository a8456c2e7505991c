#pragma once

#include "model/agents.hpp"

#include <throng/vehicle.hpp>

namespace throng::steering {

/// Empty once the vehicle that it named has gone.
using Target = std::variant<std::monostate, Vec2, AtPointer, AgentId>;

/// In the order of `behaviour_kinds()`.
enum class Aim : std::uint8_t { Seek, Flee, Arrive, Pursue, Evade };

/// The five behaviours that have a target.
struct Aimed {
    Aim aim = Aim::Seek;
    Target target;
    double slowing_radius = 0;
};

struct Contain {
    double margin = 0;
};

struct FollowPath {
    Polyline path;
    Corridor corridor;
};

struct FollowField {};

struct Separate {
    double radius = 0;
};

struct Avoid {
    double look_ahead = 0;
    double clearance = 0;
};

struct Behaviour {
    double weight = 1;
    std::variant<Aimed, Wander, Contain, FollowPath, FollowField, Separate, Avoid> rule;
};

const std::vector<PartKind>& behaviour_kinds();
Behaviour behaviour_of(const Part& part);
/// With every field at its default.
Part plain_behaviour(std::string_view kind);

}  // namespace throng::steering
