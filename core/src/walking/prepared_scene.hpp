#pragma once

#include "base/scratch.hpp"
#include "geometry/router.hpp"
#include "walking/placement.hpp"

#include <map>

namespace throng::walking {

/// A scene, made ready for walking in. Checkpoints share it until it is drawn on.
class PreparedScene {
public:
    explicit PreparedScene(Scene scene);
    /// Adds to `changes` what it does to the walls.
    void apply(const EditScene& edit, Walls::Changes& changes);

    const Scene& scene() const { return *scene_; }
    std::shared_ptr<const Scene> shared_scene() const { return scene_; }
    const Walls& walls() const { return walls_; }
    /// The walls, and a pillar for each walker who cannot move.
    const Walls& barriers() const { return barriers_ ? *barriers_ : walls_; }
    std::span<const Geometry> pillars() const { return pillars_; }
    /// No route outlasts it.
    void set_pillars(std::vector<Geometry> pillars);

    /// Those that are open.
    std::span<const Geometry> exits() const { return exits_; }
    /// Open or shut.
    bool has_exits() const { return has_exits_; }
    std::uint32_t number_of_exit(std::size_t place) const { return exit_numbers_[place]; }
    std::optional<std::size_t> place_of_exit(std::uint32_t number) const;
    /// Whether any source lets walkers in.
    bool is_fed() const;
    /// As `floor_of` gives it; empty if there is no room, or it cannot be traced.
    std::span<const Geometry> floor() const;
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
    /// Its next waypoint, or else that.
    std::optional<Vec2> target_of(const WalkerState& walker) const;
    /// The one that it may leave by, from where it is.
    std::optional<std::size_t> exit_reached(const WalkerState& walker) const;

private:
    /// What is worked out when it is first asked for.
    struct Cache {
        std::mutex mutex;
        std::map<double, Router> routers;
        std::optional<AreaSampler> ground;
        std::optional<std::vector<Geometry>> floor;
    };

    void find_exits();

    std::shared_ptr<Scene> scene_;
    Walls walls_;
    std::vector<Geometry> pillars_;
    std::optional<Walls> barriers_;
    std::vector<Geometry> exits_;
    std::vector<std::uint32_t> exit_numbers_;
    bool has_exits_ = false;
    BoxIndex exit_index_;
    Scratch<Cache> cache_;
};

}  // namespace throng::walking
