#include "models/crowd/near_walls.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng::crowd {
namespace {

/// Half-planes keep this many radii from a wall, so that their rounding never closes the gap.
constexpr double skin = 1 + 1e-4;

double horizon_of(const Conditions& conditions) {
    return std::max(conditions.parameters.obstacle_time_horizon, conditions.parameters.time_step);
}

/// The velocities that would take a walker into one wall within the horizon.
class Shadow {
public:
    Shadow(const WalkerState& walker, Stretch edge, double horizon)
        : wall_{(edge.from - walker.position) / horizon, (edge.to - walker.position) / horizon},
          radius_(skin * walker.radius / horizon) {}

    /// How far along `normal` the wall reaches. If that is not above 0, the shadow ends there too.
    double level_along(Vec2 normal) const {
        return std::max(dot(normal, wall_.from), dot(normal, wall_.to)) + radius_;
    }

    /// The tangent at the point of the boundary that is nearest to `velocity`. The shadow is
    /// convex, so of all its tangents this is the one that `velocity` is furthest outside.
    HalfPlane tangent_near(Vec2 velocity) const {
        const Vec2 away = -unit(wall_.nearest_to({}));
        HalfPlane best{away, level_along(away)};
        if (best.level >= 0) return best;
        const auto consider = [&](Vec2 normal) {
            const double level = level_along(normal);
            if (level <= 1e-12 &&
                dot(normal, velocity) - level > dot(best.normal, velocity) - best.level)
                best = {normal, level};
        };
        const Vec2 face = left_of(unit(wall_.along()));
        consider(face);
        consider(-face);
        for (const Vec2 end : {wall_.from, wall_.to}) {
            consider(unit(velocity - end));
            const double squared = dot(end, end);
            const Vec2 leg = left_of(end) * std::sqrt(std::max(0.0, squared - radius_ * radius_));
            consider((leg - end * radius_) / squared);
            consider((-leg - end * radius_) / squared);
        }
        return best;
    }

private:
    Stretch wall_;
    double radius_;
};

}  // namespace

double NearWalls::reach_of(const WalkerState& walker, const Conditions& conditions) {
    return skin * (walker.radius + conditions.top_speed(walker) * horizon_of(conditions));
}

void NearWalls::look(WalkerState& walker, double reach, const Walls& walls) {
    forget();
    if (walker.clearance > reach) return;
    walls.gather(walker.position, reach, near_);
    // Looking further than is needed saves looking again for a while.
    const double clearance =
        empty() ? walls.distance_from(walker.position, 2 * reach) : near_.front().distance;
    walker.clearance = static_cast<float>(0.999 * clearance);
}

bool NearWalls::hide(Vec2 position, Vec2 other) const {
    const double distance = length(other - position);
    for (const Walls::Near& wall : near_) {
        if (wall.distance > distance) break;
        if (meet({position, other}, wall.edge)) return true;
    }
    return false;
}

std::size_t NearWalls::limit(const WalkerState& walker, const Conditions& conditions,
                             std::span<HalfPlane, most_wall_planes> planes) const {
    const double reach = reach_of(walker, conditions);
    std::size_t count = 0;
    for (const Walls::Near& wall : near_) {
        if (wall.distance > reach || count == planes.size()) break;
        const Shadow shadow(walker, wall.edge, horizon_of(conditions));
        const bool is_covered =
            std::ranges::any_of(planes.first(count), [&](const HalfPlane& nearer) {
                return shadow.level_along(nearer.normal) <= nearer.level + 1e-9;
            });
        if (!is_covered) planes[count++] = shadow.tangent_near(walker.velocity.vec());
    }
    return count;
}

bool NearWalls::allow(Stretch move, double radius) const {
    const double reach = radius + move.length();
    for (const Walls::Near& wall : near_) {
        if (wall.distance > reach) break;
        if (distance_between(move, wall.edge) < std::min(radius, wall.distance) * (1 - 1e-9))
            return false;
    }
    return true;
}

}  // namespace throng::crowd
