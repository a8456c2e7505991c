#include "walking/near_walls.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng::walking {
namespace {

/// Half-planes keep this many radii from a wall, so that their rounding never closes the gap.
constexpr double skin = 1 + 1e-4;

double horizon_of(const Conditions& conditions) {
    return std::max(conditions.parameters.obstacle_time_horizon, conditions.parameters.time_step);
}

/// The velocities that would take a walker into one wall within the horizon.
class VelocityObstacle {
public:
    VelocityObstacle(const WalkerState& walker, Segment edge, double horizon)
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
    Segment wall_;
    double radius_;
};

}  // namespace

// Here and in `look`, each is written and then kept or not, because branches would be mispredicted.
std::span<const Walls::Edge* const> LocalWalls::near(Vec2 point, double reach) {
    const Rect box = Rect::at(point).grown(reach);
    if (!covered_ || !covered_->contains(box.low) || !covered_->contains(box.high)) {
        covered_ = Rect{box.low - Vec2{reach / 2, reach}, box.high + Vec2{3 * reach, reach}};
        walls_.gather(*covered_, edges_);
        chosen_.resize(edges_.size());
    }
    std::size_t count = 0;
    for (const Walls::Edge* edge : edges_) {
        chosen_[count] = edge;
        count += edge->bounds.distance_squared_to(point) <= reach * reach ? 1 : 0;
    }
    return std::span(chosen_).first(count);
}

void NearWalls::look(const WalkerState& walker, const Conditions& conditions, LocalWalls& walls) {
    const double reach =
        skin * (walker.radius + conditions.top_speed(walker) * horizon_of(conditions));
    const auto edges =
        walls.near(walker.position, std::max(reach, conditions.parameters.perception_radius));
    near_.clear();
    screens_.resize(edges.size());
    std::size_t count = 0;
    for (const Walls::Edge* edge : edges) {
        Segment offsets{edge->line.from - walker.position, edge->line.to - walker.position};
        if (edge->is_thin && cross(offsets.from, offsets.to) < 0)
            std::swap(offsets.from, offsets.to);
        // The back of a solid is always behind its front.
        const double facing = cross(offsets.from, offsets.to);
        screens_[count] = offsets;
        count += facing > 0 ? 1 : 0;
        if (edge->bounds.distance_squared_to(walker.position) > reach * reach || facing < 0)
            continue;
        if (const double distance = edge->line.distance_to(walker.position); distance <= reach)
            near_.push_back({distance, edge});
    }
    screens_.resize(count);
    std::ranges::sort(near_, std::less());
}

std::size_t NearWalls::limit(const WalkerState& walker, const Conditions& conditions,
                             std::span<HalfPlane, most_wall_planes> planes) const {
    std::size_t count = 0;
    for (const Near& wall : near_) {
        if (count == planes.size()) break;
        const VelocityObstacle obstacle(walker, wall.edge->line, horizon_of(conditions));
        const bool is_covered =
            std::ranges::any_of(planes.first(count), [&](const HalfPlane& nearer) {
                return obstacle.level_along(nearer.normal) <= nearer.level + 1e-9;
            });
        if (!is_covered) planes[count++] = obstacle.tangent_near(walker.velocity.vec());
    }
    return count;
}

bool NearWalls::allow(Segment move, double radius) const {
    const double reach = radius + move.length();
    for (const Near& wall : near_) {
        if (wall.distance > reach) break;
        if (distance_between(move, wall.edge->line) < std::min(radius, wall.distance) * (1 - 1e-9))
            return false;
    }
    return true;
}

}  // namespace throng::walking
