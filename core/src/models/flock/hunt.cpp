#include "models/flock/hunt.hpp"

#include "models/flock/parameters.hpp"

#include <algorithm>

namespace throng::flock {
namespace {

/// `boids` must not be empty.
Boid first_boid(const Boids& boids) {
    std::uint32_t lowest = boids.ids.front();
    for (const std::uint32_t id : boids.ids) lowest = std::min(lowest, id);
    const auto place = std::ranges::find(boids.ids, lowest) - boids.ids.begin();
    return boids[static_cast<std::uint32_t>(place)];
}

Boid as_seen_from(Vec2 eye, Boid boid, const FlockParameters& parameters) {
    boid.position = eye + sight_topology(parameters).offset(eye, boid.position);
    return boid;
}

}  // namespace

void muster(std::vector<Vehicle>& predators, const Conditions& conditions) {
    const FlockParameters& parameters = conditions.parameters;
    const auto count = static_cast<std::size_t>(parameters.predators);
    while (predators.size() < count) {
        Random random(conditions.seed, Purpose("flock predator"), predators.size());
        const double x = random.between(0.1, 0.9) * parameters.width;
        const double y = random.between(0.1, 0.9) * parameters.height;
        predators.emplace_back(Vec2{x, y}, Vec2{}, VehicleParameters{}, random.bits());
    }
    predators.resize(count);
    for (Vehicle& predator : predators) predator.set_parameters(predator_limits(parameters));
}

std::optional<Boid> prey_of(const Vehicle& predator, const Boids& boids,
                            const FlockParameters& parameters) {
    if (boids.size() == 0) return std::nullopt;
    const Boid prey =
        parameters.predator_target == PredatorTarget::First
            ? first_boid(boids)
            : boids[nearest_point(boids.positions, boids.ids, predator.position() - boids.origin,
                                  sight_topology(parameters))];
    return as_seen_from(predator.position(), prey, parameters);
}

void hunt(std::span<Vehicle> predators, const Boids& boids, const steering::Obstacles& obstacles,
          const FlockParameters& parameters) {
    std::optional<Boid> prey;
    for (Vehicle& predator : predators) {
        const bool shared = prey && parameters.predator_target == PredatorTarget::First;
        prey = shared ? as_seen_from(predator.position(), *prey, parameters)
                      : prey_of(predator, boids, parameters);
        Vec2 force = predator.wander() * parameters.predator_wander;
        if (prey) force += predator.pursue(prey->position, prey->velocity);
        if (parameters.boundary == Boundary::TurnBack) {
            force += predator.contain(arena_size(parameters), parameters.margin) *
                     parameters.boundary_weight;
        }
        const Vec2 from = predator.position();
        const steering::Feeler feeler{parameters.avoid_distance, steering::usual_clearance};
        const Vec2 way = obstacles.way_round(
            from, predator.velocity(),
            feeler.at_speed(length(predator.velocity()), parameters.predator_force));
        if (way != Vec2{}) force += predator.follow_field(way) * parameters.avoid_weight;
        predator.step(force);
        if (parameters.avoid_weight > 0) obstacles.hold_back(predator, from);
        predator.set_position(motion_topology(parameters).at_home(predator.position()));
    }
}

}  // namespace throng::flock
