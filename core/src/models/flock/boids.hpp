#pragma once

#include "math/random.hpp"
#include "space/points.hpp"

#include <throng/flock.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::flock {

/// Below this distance two boids count as being on one spot, with no direction between them.
inline constexpr float same_spot = 0.01F;
/// Below this speed a boid is drawn facing the way it last flew.
inline constexpr float resting_speed = 1;

/// Every boid, in whatever order the last sort left them.
struct Boids {
    Points positions;
    Points velocities;
    std::vector<std::uint32_t> ids;

    std::uint32_t size() const { return positions.size(); }
    void resize(std::uint32_t count) {
        positions.resize(count);
        velocities.resize(count);
        ids.resize(count);
    }
};

/// What a step depends on, apart from the boids.
struct Conditions {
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
