#pragma once

#include "math/angle.hpp"
#include "models/swarmalators/parameters.hpp"
#include "space/points.hpp"

#include <stop_token>

namespace throng::swarmalators {

/// Two who are nearer than this act as if they were this far apart.
inline constexpr double least_distance = 0.01;

/// By id, and padded like Points.
struct Swarm {
    Points positions;
    std::vector<Angle> phases;
    std::uint32_t size() const { return positions.size(); }
};

/// How fast each is changing.
struct Rates {
    /// e^(i phase), from which the cosine and sine of a difference are two products each.
    Points directions;
    Points velocities;
    /// Radians a second.
    std::vector<float> turning;
};

void find_directions(const Swarm& swarm, Rates& rates);
/// Needs the directions. Once asked to stop, it leaves the chunk unfinished.
void find_rates(const Swarm& swarm, const Parameters& parameters, IndexRange chunk, Rates& rates,
                const std::stop_token& stop);
/// One of Euler's steps.
void move(Swarm& swarm, const Rates& rates, double time_step);

}  // namespace throng::swarmalators
