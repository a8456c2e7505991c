#pragma once

#include "model/scene.hpp"

#include <memory>

namespace throng::steering {

/// A scene's obstacles, as boids and vehicles see them. Copies share it.
class Obstacles {
public:
    explicit Obstacles(std::shared_ptr<const Scene> scene = std::make_shared<Scene>())
        : scene_(std::move(scene)), walls_(std::make_shared<Walls>(scene_->walls())) {}

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const Walls& walls() const { return *walls_; }

    /// The direction nearest to the velocity's in which there is room for `look_ahead`, or the way
    /// out for one who is inside. Zero if the way ahead is clear already.
    Vec2 way_round(Vec2 position, Vec2 velocity, double look_ahead, double clearance) const;

private:
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Walls> walls_;
};

/// The gap that boids and predators try to keep from an obstacle: a body's width.
inline constexpr double usual_clearance = 12;

}  // namespace throng::steering
