#include "steering/avoid.hpp"

#include "math/trig.hpp"

namespace throng::steering {

Vec2 Obstacles::way_round(Vec2 position, Vec2 velocity, double look_ahead, double clearance) const {
    const double reach = look_ahead + clearance;
    if (walls_->empty() || !walls_->bounds().grown(reach).contains(position)) return {};
    if (!walls_->is_free(position))
        return unit(walls_->nearest_room(position, 1).value_or(position) - position);
    const double gap = walls_->distance_from(position, reach);
    if (gap >= reach || velocity == Vec2{}) return {};

    // One who is too near already is asked only to come no nearer.
    const double berth = std::min(clearance, 0.99 * gap);
    const Vec2 heading = unit(velocity);
    const auto is_clear = [&](Vec2 way) {
        return walls_->is_clear({position, position + way * look_ahead}, berth);
    };
    if (is_clear(heading)) return {};
    constexpr int feelers_each_side = 12;
    for (int feeler = 1; feeler < feelers_each_side; ++feeler) {
        const Vec2 turn = direction_at(0.5 * feeler / feelers_each_side);
        for (const Vec2 way : {rotated(heading, {turn.x, -turn.y}), rotated(heading, turn)}) {
            if (is_clear(way)) return way;
        }
    }
    return -heading;
}

}  // namespace throng::steering
