#pragma once

#include "geometry/walls.hpp"

// Measures of discs on a floor, whether a model holds them or a file.

namespace throng::measure {

struct Body {
    Vec2 position;
    double radius = 0;
    /// Which way it means to go; zero if it has no wish.
    Vec2 desire;
    int group = 0;
};

/// The deepest that two overlap, over the mean of their radii.
double max_overlap(std::span<const Body> bodies);

/// The deepest that one is in a wall, in its radii.
double wall_overlap(std::span<const Body> bodies, const Walls& walls);

/// 1 if everyone in line with each is of one group, and lower as groups mix. With one group, the
/// sides are those who want to go opposite ways. Nothing if nobody is in line with anyone.
std::optional<double> lane_order(std::span<const Body> bodies);

}  // namespace throng::measure
