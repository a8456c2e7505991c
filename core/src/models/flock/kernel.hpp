#pragma once

#include "models/flock/sorted_boids.hpp"
#include "steering/avoid.hpp"
#include "steering/current.hpp"

#include <stop_token>

namespace throng::flock {

/// What acts on the boids from outside the flock's own rules. Each is empty unless it is in use.
struct Influences {
    /// For each leader, by id: the angle of its wander point.
    std::span<const double> wander_turns;
    std::span<const Vehicle> predators;
    std::optional<steering::Current> current;
    const steering::Obstacles* obstacles = nullptr;
    /// By id.
    std::span<const Vec2> own_forces;
};

/// Where a step leaves its results.
struct StepResult {
    /// In the order of the sorted boids.
    Points& positions;
    Points& velocities;
    /// By id. A boid that slows to rest leaves here the velocity that it had before.
    Points& last_flight;
};

/// Steps one chunk of the sorted boids. Once asked to stop, it leaves the chunk unfinished.
void step_chunk(const SortedBoids& sorted, const Conditions& conditions,
                const Influences& influences, IndexRange chunk, const StepResult& result,
                const std::stop_token& stop);

}  // namespace throng::flock
