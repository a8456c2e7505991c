#pragma once

#include "math/random.hpp"
#include "model/setting.hpp"

#include <throng/vehicle.hpp>

#include <algorithm>
#include <limits>
#include <numbers>

// What boids and vehicles share, apart from the forces in steering-inl.hpp.

namespace throng::steering {

/// Below this distance two agents count as being on one spot, with no direction between them.
inline constexpr float same_spot = 0.01F;
/// Below this speed an agent faces the way it last went.
inline constexpr float resting_speed = 1;

inline constexpr double speed_limit = 1e6;
inline constexpr Range speeds{0, speed_limit};
inline constexpr Range forces{0, 1e9};
inline constexpr Range response_times{1e-4, 1000};
inline constexpr Range weights{0, 1000};
inline constexpr Range distances{0, 1e6};
inline constexpr Range jitters{0, 100};

/// A wander point's angle from the heading, one step later. The drift goes as the root of the
/// time step, as a random walk's does, so a wanderer is as twitchy at any step.
inline double drifted(double turns, double jitter, double time_step, Random random) {
    const double most = jitter / (2 * std::numbers::pi) * std::sqrt(60 * time_step);
    const double next = turns + random.between(-most, most);
    return next - std::floor(next);
}

/// The rules that steer one agent, as far as they limit its step.
struct Demands {
    double total_weight = 0;
    double largest_weight = 0;
    /// A step must not leap over a radius or a margin.
    double shortest_length = std::numeric_limits<double>::infinity();

    /// A rule, and the distance within which it acts, if there is one.
    void add(double weight, double length = 0);
};

/// The longest step that follows the rules closely, in seconds.
double longest_step(const VehicleParameters& limits, const Demands& demands);

/// One who responded in less than a step would overshoot the velocity that it desires.
inline double response_rate(double response_time, double time_step) {
    return 1 / std::max(response_time, time_step);
}

/// Where `vehicle` expects another to be: the point that it pursues or evades.
Vec2 predicted_position(const Vehicle& vehicle, Vec2 other, Vec2 its_velocity);

}  // namespace throng::steering
