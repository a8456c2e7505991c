#pragma once

#include <throng/vehicle.hpp>

#include <optional>

namespace throng::steering {

/// What a path follower sees.
struct PathFix {
    Vec2 ahead;
    /// The point on the path that is nearest to `ahead`.
    Vec2 nearest;
    /// `look_ahead` further along from there.
    Vec2 aim;
    bool astray = false;
    /// How far along the path `nearest` is.
    double progress = 0;
    /// Whether the end of an open path is near enough to slow down for.
    bool is_ending = false;
};

/// With the `progress` of the last fix, it looks only a little further on from there, so that
/// another part of the path is never taken for this one.
PathFix fix_on_path(const Vehicle& vehicle, std::span<const Vec2> path, const Corridor& corridor,
                    std::optional<double> progress);

/// The distance over which a follower slows to a stop at the end.
double slowing_distance(const VehicleParameters& parameters, const Corridor& corridor);

}  // namespace throng::steering
