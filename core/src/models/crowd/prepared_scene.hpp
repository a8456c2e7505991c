#pragma once

#include "base/scratch.hpp"
#include "geometry/router.hpp"
#include "models/crowd/placement.hpp"

#include <map>

namespace throng::crowd {

/// A scene, made ready for walking in. Checkpoints share it until it is drawn on.
class PreparedScene {
public:
    explicit PreparedScene(Scene scene);
    /// Adds to `changes` what it does to the walls.
    void apply(const EditScene& edit, Walls::Changes& changes);

    const Scene& scene() const { return *scene_; }
    std::shared_ptr<const Scene> shared_scene() const { return scene_; }
    const Walls& walls() const { return walls_; }
    std::span<const Geometry> exits() const { return exits_; }
    /// Where random goals are: the rooms, or else the scene's bounds.
    const AreaSampler& ground() const;

    /// Walkers share a router if their radii agree when rounded up to two figures.
    const Router& router(double radius) const;

    /// The nearest place to a goal that a walker can stand on.
    Vec2 standing_room(Vec2 goal, double radius) const;
    /// Gives a walker the objective of its start area or source.
    void brief(WalkerState& walker, const Traffic& traffic) const;
    /// Its goal, unless it is making for an exit or has none.
    std::optional<Vec2> goal_of(const WalkerState& walker) const;
    bool is_at_its_exit(const WalkerState& walker) const;

private:
    /// What is worked out when it is first asked for.
    struct Cache {
        std::mutex mutex;
        std::map<double, Router> routers;
        std::optional<AreaSampler> ground;
    };

    void find_exits();

    std::shared_ptr<Scene> scene_;
    Walls walls_;
    std::vector<Geometry> exits_;
    BoxIndex exit_index_;
    Scratch<Cache> cache_;
};

}  // namespace throng::crowd
