#pragma once

#include <throng/vehicle.hpp>

namespace throng::steering {

/// What a path follower sees.
struct PathFix {
    Vec2 ahead;
    /// The point on the path that is nearest to `ahead`.
    Vec2 nearest;
    /// `look_ahead` further along from there.
    Vec2 aim;
    bool astray = false;
};

PathFix fix_on_path(const Vehicle& vehicle, std::span<const Vec2> path, const Corridor& corridor);

}  // namespace throng::steering
