#include "steering/path.hpp"

#include "math/stretch.hpp"
#include "steering/steering.hpp"

namespace throng::steering {

PathFix fix_on_path(const Vehicle& vehicle, std::span<const Vec2> path, const Corridor& corridor) {
    const std::size_t legs = corridor.closed ? path.size() : path.size() - 1;
    const auto leg = [&](std::size_t index) {
        return Stretch{path[index], path[(index + 1) % path.size()]};
    };

    // One at rest may face any way, so it looks at where it stands.
    const double reach = length(vehicle.velocity()) < resting_speed ? 0 : corridor.look_ahead;
    PathFix fix{.ahead = vehicle.position() + vehicle.heading() * reach, .nearest = path.front()};
    double total = 0;
    double along = 0;
    for (std::size_t index = 0; index < legs; ++index) {
        const Vec2 point = leg(index).nearest_to(fix.ahead);
        if (length(point - fix.ahead) < length(fix.nearest - fix.ahead)) {
            fix.nearest = point;
            along = total + length(point - path[index]);
        }
        total += leg(index).length();
    }
    fix.astray = length(fix.nearest - fix.ahead) > corridor.radius;

    double left = along + corridor.look_ahead;
    if (corridor.closed && total > 0) left = std::fmod(left, total);
    fix.aim = leg(legs - 1).to;
    for (std::size_t index = 0; index < legs; ++index) {
        if (left < leg(index).length()) {
            fix.aim = path[index] + unit(leg(index).along()) * left;
            break;
        }
        left -= leg(index).length();
    }
    return fix;
}

}  // namespace throng::steering
