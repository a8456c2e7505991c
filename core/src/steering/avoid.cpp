#include "steering/avoid.hpp"

#include "base/copy_on_write.hpp"
#include "math/trig.hpp"
#include "steering/steering.hpp"

#include <algorithm>

namespace throng::steering {

Feeler Feeler::at_speed(double speed, double max_force) const {
    if (length == 0 || max_force == 0) return *this;
    const double turning_radius = std::min(speed * speed / max_force, distances.high);
    return {std::max(length, turning_radius), clearance};
}

void Obstacles::edit(std::span<const EditScene> edits) {
    Walls::Changes changes;
    for (const EditScene& edit : edits) unshared(scene_).apply(edit, unshared(walls_), changes);
}

Feeler Obstacles::short_of(Segment way_to_stop, Feeler feeler) const {
    if (walls_->empty() || way_to_stop.length() > feeler.length + feeler.clearance) return feeler;
    const double gap = walls_->distance_from(way_to_stop.to, 2 * feeler.clearance);
    const Feeler shorter{std::min(feeler.length, way_to_stop.length()), gap / 2};
    const double clearance = 0.99 * walls_->distance_from(way_to_stop.from, shorter.clearance);
    return walls_->is_clear(way_to_stop, clearance) ? shorter : feeler;
}

std::optional<Vec2> Obstacles::glance(Segment move, Vec2 velocity) const {
    if (walls_->empty() || !walls_->bounds().grown(same_spot).meets(move.bounds())) return {};
    const std::optional<Segment> wall = walls_->first_in_way(move, same_spot);
    if (!wall || !walls_->is_free(move.from)) return {};
    // It bounces a little, or rounding could hold it against the wall.
    constexpr double rebound = 0.1;
    const Vec2 away = unit(move.from - wall->nearest_to(move.from));
    const Vec2 across = away * dot(velocity, away);
    return velocity - across + away * (rebound * length(across));
}

void Obstacles::hold_back(Vehicle& vehicle, Vec2 from) const {
    const auto velocity = glance({from, vehicle.position()}, vehicle.velocity());
    if (!velocity) return;
    vehicle.set_position(from);
    // Limiting a speed can round it up a little.
    vehicle.set_velocity(*velocity * (1 - 1e-6));
}

Vec2 Obstacles::way_round(Vec2 position, Vec2 velocity, Feeler feeler) const {
    const double reach = feeler.length + feeler.clearance;
    if (walls_->empty() || !walls_->bounds().grown(reach).contains(position)) return {};
    if (!walls_->is_free(position))
        return unit(walls_->nearest_room(position, 1).value_or(position) - position);
    const double gap = walls_->distance_from(position, reach);
    if (gap >= reach || velocity == Vec2{}) return {};

    // One who is too near already is asked only to come no nearer.
    const double clearance = std::min(feeler.clearance, 0.99 * gap);
    const Vec2 heading = unit(velocity);
    const auto is_clear = [&](Vec2 way) {
        return walls_->is_clear({position, position + way * feeler.length}, clearance);
    };
    if (is_clear(heading)) return {};
    constexpr int ways_each_side = 12;
    for (int tried = 1; tried < ways_each_side; ++tried) {
        const Vec2 turn = direction_at(0.5 * tried / ways_each_side);
        for (const Vec2 way : {rotated(heading, {turn.x, -turn.y}), rotated(heading, turn)}) {
            if (is_clear(way)) return way;
        }
    }
    return -heading;
}

}  // namespace throng::steering
