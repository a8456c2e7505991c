#pragma once

#include "math/random.hpp"
#include "space/particles.hpp"
#include "steering/steering.hpp"

#include <throng/flock.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::flock {

using steering::resting_speed;
using steering::same_spot;

struct Boids : Particles {
    Boid operator[](std::uint32_t place) const {
        return {position_at(place), velocities[place], ids[place]};
    }
};

/// What a step depends on, apart from the boids.
struct Conditions {
    /// Its `time_step` is that of a substep, and `step` counts those.
    FlockParameters parameters;
    std::uint64_t seed = 1;
    std::uint64_t step = 0;
    std::optional<Vec2> pointer;

    double top_speed(std::uint32_t id) const {
        return varied(parameters.max_speed, Purpose("flock top speed"), id);
    }
    double perception_radius(std::uint32_t id) const {
        return varied(parameters.perception_radius, Purpose("flock perception"), id);
    }

private:
    double varied(double usual, Purpose purpose, std::uint32_t id) const {
        return usual * (1 + parameters.variation * Random(seed, purpose, id).between(-1, 1));
    }
};

}  // namespace throng::flock
