#pragma once

#include "models/flock/sorted_boids.hpp"
#include "steering/avoid.hpp"
#include "steering/current.hpp"

#include <stop_token>
#include <vector>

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
    /// Shaped like the sorted boids, and in their order. Its ids are not written.
    Particles& next;
    /// By id. A boid that slows to rest leaves here the velocity that it had before.
    Points& last_flight;
};

/// Steps one chunk of the sorted boids. Once asked to stop, it leaves the chunk unfinished.
void step_chunk(const SortedBoids& sorted, const Conditions& conditions,
                const Influences& influences, IndexRange chunk, const StepResult& result,
                const std::stop_token& stop);

enum class Rule : std::uint8_t {
    Separation,
    Alignment,
    Cohesion,
    Wander,
    Boundary,
    Pointer,
    Flee,
    Current,
    Avoid
};
inline constexpr std::size_t rule_count = 9;

/// One boid's next step, with its working.
struct StepBreakdown {
    struct Term {
        Rule rule = Rule::Separation;
        double weight = 1;
        Vec2 force;
        /// The velocity that the rule desires, less the boid's.
        Vec2 shortfall;
    };

    std::vector<Term> terms;
    Vec2 next_velocity;
    // Places among the sorted boids.
    std::vector<std::uint32_t> neighbours;
    std::vector<std::uint32_t> too_close;
};

/// By the very code that takes the step.
StepBreakdown break_down_step(const SortedBoids& sorted, const Conditions& conditions,
                              const Influences& influences, std::uint32_t place);

}  // namespace throng::flock
