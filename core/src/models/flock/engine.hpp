#pragma once

#include "base/scratch.hpp"
#include "models/flock/sorted_boids.hpp"

#include <span>
#include <stop_token>

namespace throng::flock {

/// The flock itself. `Flock` is its face to programmers, and `flock_model` its face to the lab.
class Engine {
public:
    Engine(const FlockParameters& parameters, std::uint64_t seed);
    Engine(const FlockParameters& parameters, std::span<const Boid> boids, std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void scatter();
    void set_pointer(std::optional<Vec2> pointer);
    void set_parameters(const FlockParameters& parameters);

    const Conditions& conditions() const { return conditions_; }
    const FlockParameters& parameters() const { return conditions_.parameters; }
    const Boids& boids() const { return boids_; }
    /// Sorted on first use after each change, so that measuring and the next step share one sort.
    const SortedBoids& sorted() const;

    std::size_t state_bytes() const {
        return (boids_.size() + max_lanes) * (6 * sizeof(float) + sizeof(std::uint32_t));
    }

    /// The mean position; on a torus, the circular mean.
    Vec2 centre() const;
    /// The direction to draw a boid in, given its velocity.
    Vec2 heading(std::uint32_t id, Vec2 velocity) const;

private:
    struct Workspace {
        SortedBoids sorted;
        bool sorted_is_current = false;
        Points next_positions;
        Points next_velocities;
    };

    void make_room(std::uint32_t count);

    Conditions conditions_;
    Boids boids_;
    /// By id.
    Points last_flight_;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::flock
