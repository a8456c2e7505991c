#pragma once

#include "base/scratch.hpp"
#include "geometry/router.hpp"
#include "models/crowd/placement.hpp"

#include <map>

namespace throng::crowd {

/// A scene, made ready for walking in. Checkpoints share it until it is drawn on.
class Venue {
public:
    explicit Venue(Scene scene);
    /// The edit must be that and no other.
    void draw_obstacle(const EditScene& edit);

    const Scene& scene() const { return *scene_; }
    std::shared_ptr<const Scene> shared_scene() const { return scene_; }
    const Walls& walls() const { return walls_; }
    std::span<const Figure> exits() const { return exits_; }
    /// Where random goals are: the rooms, or else the scene's bounds.
    const Scatterer& ground() const { return ground_; }

    /// Walkers share a router if their radii agree when rounded up to two figures.
    const Router& router(double radius) const;

    /// The nearest place to a goal that a walker can stand on.
    Vec2 standing_room(Vec2 goal, double radius) const;
    /// Gives a walker the errand of its start area or source.
    void brief(WalkerState& walker, const Traffic& traffic) const;
    /// Its goal, unless it is making for an exit or has none.
    std::optional<Vec2> goal_of(const WalkerState& walker) const;
    bool is_at_its_exit(const WalkerState& walker) const;

private:
    struct Routers {
        std::mutex mutex;
        std::map<double, Router> by_radius;
    };

    std::shared_ptr<Scene> scene_;
    Walls walls_;
    std::vector<Figure> exits_;
    BoxIndex exit_index_;
    Scatterer ground_;
    Scratch<Routers> routers_;
};

}  // namespace throng::crowd
