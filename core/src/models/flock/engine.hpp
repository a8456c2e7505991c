#pragma once

#include "base/scratch.hpp"
#include "models/flock/kernel.hpp"
#include "models/flock/sorted_boids.hpp"
#include "steering/avoid.hpp"
#include "steering/current.hpp"

#include <set>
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
    std::uint32_t add(const Boid& boid);
    void remove(std::size_t id);
    /// The one with its id takes its position and velocity.
    void replace(const Boid& boid);
    void add_force(std::size_t id, Vec2 force);
    void set_pointer(std::optional<Vec2> pointer);
    void set_parameters(const FlockParameters& parameters);
    void set_obstacles(Scene scene);
    void edit_obstacles(std::span<const EditScene> edits);
    /// Puts any boid that is inside an obstacle just outside it.
    void clear_obstacles();

    const Conditions& conditions() const { return conditions_; }
    const FlockParameters& parameters() const { return parameters_; }
    std::int64_t substeps() const { return substeps_; }
    const Boids& boids() const { return boids_; }
    const steering::Obstacles& obstacles() const { return obstacles_; }
    /// As many as the parameters now ask for; those just called for have yet to move.
    std::vector<Vehicle> predators() const;
    /// Nothing unless the boids follow one.
    std::optional<steering::Current> current() const;
    /// Sorted on first use after each change, so that measuring and the next step share one sort.
    const SortedBoids& sorted() const;
    /// For the next step. It leaves the predators and leaders in the workspace, ready to move.
    Influences influences() const;

    /// Of a copy, whose workspace is empty.
    std::size_t state_bytes() const {
        return boids_.bytes() + last_flight_.size() * (2 * sizeof(float)) +
               predators_.size() * sizeof(Vehicle) + wander_turns_.size() * sizeof(double) +
               7 * Points::empty_bytes;
    }

    /// The mean position; on a torus, the circular mean.
    Vec2 centre() const;
    /// The direction to draw a boid in, given its velocity.
    Vec2 heading(std::uint32_t id, Vec2 velocity) const;

private:
    struct Workspace {
        SortedBoids sorted;
        bool sorted_is_current = false;
        Boids next;
        std::vector<Vehicle> next_predators;
        std::vector<double> next_wander_turns;
    };

    bool substep(const std::stop_token& stop);
    void choose_substeps();
    void make_room(std::uint32_t count);
    void put(std::uint32_t place, const Boid& boid);
    void require_boid(std::size_t id) const;

    FlockParameters parameters_;
    std::int64_t substeps_ = 1;
    Conditions conditions_;
    Boids boids_;
    std::vector<Vehicle> predators_;
    steering::Obstacles obstacles_;
    /// Ids below the highest yet given that no boid has.
    std::set<std::uint32_t> vacant_ids_;

    // By id.
    Points last_flight_;
    /// For the leaders alone.
    std::vector<double> wander_turns_;
    /// Empty unless a force has been added since the last step.
    std::vector<Vec2> own_forces_;

    Scratch<Workspace> workspace_;
};

/// The number of distance checks in a step, if the boids are so packed that it will take long.
std::optional<std::uint64_t> excessive_checks(const Engine& engine);

}  // namespace throng::flock
