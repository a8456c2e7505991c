#pragma once

#include "models/flock/sorted_boids.hpp"
#include "steering/avoid.hpp"

#include <throng/vehicle.hpp>

#include <vector>

namespace throng::flock {

/// Makes `predators` as many, and as fast, as the parameters say.
void muster(std::vector<Vehicle>& predators, const Conditions& conditions);

/// The boid that a predator is after, at its nearest image. Nothing if there are no boids.
std::optional<Boid> prey_of(const Vehicle& predator, const Boids& boids,
                            const FlockParameters& parameters);

/// Moves each predator on by a step.
void hunt(std::span<Vehicle> predators, const Boids& boids, const steering::Obstacles& obstacles,
          const FlockParameters& parameters);

}  // namespace throng::flock
