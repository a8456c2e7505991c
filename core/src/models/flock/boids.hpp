#pragma once

#include "math/random.hpp"
#include "space/points.hpp"
#include "steering/steering.hpp"

#include <throng/flock.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::flock {

using steering::resting_speed;
using steering::same_spot;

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
    Boid operator[](std::uint32_t place) const {
        return {positions[place], velocities[place], ids[place]};
    }

    /// Every place, in order of the id there.
    std::vector<std::uint32_t> places_by_id() const {
        const std::uint32_t vacant = size();
        std::vector<std::uint32_t> places(ids.empty() ? 0 : std::ranges::max(ids) + 1, vacant);
        for (std::uint32_t place = 0; place < size(); ++place) places[ids[place]] = place;
        std::erase(places, vacant);
        return places;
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
