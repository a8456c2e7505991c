#pragma once

#include "models/crowd/walker_state.hpp"

namespace throng::crowd {

/// The velocities v for which dot(normal, v) >= level.
struct HalfPlane {
    Vec2 normal;
    double level = 0;
};

/// More than this many walls seldom bear on one walker, and `allow` still holds if they do.
inline constexpr std::size_t most_wall_planes = 12;

/// The walls round one walker, for one step.
class NearWalls {
public:
    /// How far off a wall can be and still limit the walker's velocity.
    static double reach_of(const WalkerState& walker, const Conditions& conditions);

    /// Finds those within `reach`, and brings the walker's `clearance` up to date.
    void look(WalkerState& walker, double reach, const Walls& walls);
    void forget() { near_.clear(); }
    bool empty() const { return near_.empty(); }

    /// Whether one lies between the walker and a point within the reach.
    bool hide(Vec2 position, Vec2 other) const;

    /// Writes the half-planes that keep the walker off them, and returns how many there are.
    std::size_t limit(const WalkerState& walker, const Conditions& conditions,
                      std::span<HalfPlane, most_wall_planes> planes) const;

    /// The last word, in double precision: whether a move keeps the walker out of every wall.
    bool allow(Stretch move, double radius) const;

private:
    std::vector<Walls::Near> near_;
};

}  // namespace throng::crowd
