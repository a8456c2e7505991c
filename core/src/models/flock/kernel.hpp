#pragma once

#include "models/flock/sorted_boids.hpp"

#include <stop_token>

namespace throng::flock {

/// Where a step leaves its results.
struct StepResult {
    /// In the order of the sorted boids.
    Points& positions;
    Points& velocities;
    /// By id. A boid that slows to rest leaves here the velocity that it had before.
    Points& last_flight;
};

/// Steps one chunk of the sorted boids. Once asked to stop, it leaves the chunk unfinished.
void step_chunk(const SortedBoids& sorted, const Conditions& conditions, IndexRange chunk,
                const StepResult& result, const std::stop_token& stop);

}  // namespace throng::flock
