#pragma once

#include "scene/scene.hpp"

#include <throng/vehicle.hpp>

#include <memory>

namespace throng::steering {

/// How far a boid or a vehicle feels ahead, and how much room it wants at the sides.
struct Feeler {
    double length = 0;
    double clearance = 0;

    /// Long enough for one at this speed to brake or turn within it, unless it has no length at
    /// all.
    Feeler at_speed(double speed, double max_force) const;
};

/// A scene's obstacles, as boids and vehicles see them. Copies share it until one is edited.
class Obstacles {
public:
    explicit Obstacles(Scene scene = {})
        : scene_(std::make_shared<Scene>(std::move(scene))),
          walls_(std::make_shared<Walls>(scene_->walls())) {}

    std::shared_ptr<const Scene> scene() const { return scene_; }
    const Walls& walls() const { return *walls_; }
    void edit(std::span<const EditScene> edits);

    /// The direction nearest to the velocity's in which the feeler has room, or the way out for one
    /// who is inside. Zero if the way ahead is clear already.
    Vec2 way_round(Vec2 position, Vec2 velocity, Feeler feeler) const;
    /// For one who means to stop at a place in plain sight, and so need not fear what lies beyond.
    Feeler short_of(Segment way_to_stop, Feeler feeler) const;
    /// If a move from outside would touch an obstacle, the velocity with which it glances off.
    std::optional<Vec2> glance(Segment move, Vec2 velocity) const;
    /// Takes back a vehicle's last move if it glanced off.
    void hold_back(Vehicle& vehicle, Vec2 from) const;

private:
    std::shared_ptr<Scene> scene_;
    std::shared_ptr<Walls> walls_;
};

/// The gap that boids and predators try to keep from an obstacle: a body's width.
inline constexpr double usual_clearance = 12;

}  // namespace throng::steering
