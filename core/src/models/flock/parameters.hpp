#pragma once

#include "model/model.hpp"
#include "model/setting_table.hpp"
#include "space/torus.hpp"
#include "steering/steering.hpp"

#include <throng/flock.hpp>

namespace throng::flock {

const SettingTable<FlockParameters>& parameter_table();

using steering::speed_limit;

inline Vec2 arena_size(const FlockParameters& parameters) {
    return {parameters.width, parameters.height};
}

/// The space that boids see in.
inline Topology sight_topology(const FlockParameters& parameters) {
    if (parameters.boundary != Boundary::Torus) return {};
    return {arena_size(parameters)};
}

inline VehicleParameters predator_limits(const FlockParameters& parameters) {
    return {.max_speed = parameters.predator_speed,
            .max_force = parameters.predator_force,
            .response_time = parameters.response_time,
            .cap_total_force = parameters.cap_total_force,
            .time_step = parameters.time_step};
}

/// The longest step that follows the rules closely, in seconds.
double longest_step(const FlockParameters& parameters, bool has_obstacles);

/// The space that boids move in.
inline Topology motion_topology(const FlockParameters& parameters) {
    if (parameters.boundary == Boundary::Wrap) return {arena_size(parameters)};
    return sight_topology(parameters);
}

}  // namespace throng::flock
