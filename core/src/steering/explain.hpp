#pragma once

#include "model/explanation.hpp"

namespace throng::steering {

/// What one rule or behaviour asks for.
struct Urge {
    std::string label;
    /// Its colour.
    int category = 0;
    double weight = 1;
    /// Before the weight.
    Vec2 force;
    /// Its desired velocity, less the present one. Zero if it has no desire.
    Vec2 shortfall;
};

/// One boid's or vehicle's next step.
struct Move {
    Vec2 position;
    Vec2 velocity;
    Vec2 next_velocity;
    double max_speed = 0;
    double max_force = 0;
    double time_step = 1;
    std::vector<Urge> urges;
};

/// Draws the forces on the frame, with the greatest force three quarters as long as `reach`.
Explanation explain(const Move& move, double reach, Frame& frame);

}  // namespace throng::steering
