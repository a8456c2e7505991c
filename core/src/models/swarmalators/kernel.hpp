#pragma once

#include "math/angle.hpp"
#include "models/swarmalators/parameters.hpp"
#include "space/points.hpp"

#include <stop_token>

namespace throng::swarmalators {

/// Two who are nearer than this act as if they were this far apart.
inline constexpr double least_distance = 0.01;

/// By id. The phases are padded like Points.
struct Swarm {
    std::vector<Vec2> positions;
    std::vector<Angle> phases;
    std::uint32_t size() const { return static_cast<std::uint32_t>(positions.size()); }
};

/// How fast each is changing.
struct Rates {
    /// In floats, from a place in the thick of the swarm.
    Points places;
    /// e^(i phase), from which the cosine and sine of a difference are two products each.
    Points directions;
    Points velocities;
    /// Radians a second.
    std::vector<float> turning;
    /// The mean of 1 / distance to the others, by which every pull is scaled.
    std::vector<float> nearness;
};

void find_directions(const Swarm& swarm, Rates& rates);
/// Needs the places and the directions. Once asked to stop, it leaves the chunk unfinished.
void find_rates(const Swarm& swarm, const Parameters& parameters, IndexRange chunk, Rates& rates,
                const std::stop_token& stop);

}  // namespace throng::swarmalators
