#pragma once

#include "scene/scene.hpp"

#include <throng/crowd.hpp>

namespace throng::crowd {

/// A vector in the precision that the kernel works in.
struct FloatVec {
    float x = 0;
    float y = 0;

    static FloatVec of(Vec2 vector) {
        return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
    }
    Vec2 vec() const { return {x, y}; }
};

enum class Objective : std::uint8_t {
    Goal,
    /// Its `goal` is a velocity.
    Velocity,
    /// The one that its `exit` says.
    Exit,
    /// Or its goal, while there are no exits.
    NearestExit,
    /// The same, with a random goal that it has yet to find a way to.
    Undecided,
};

/// The next part of a walker's way.
struct Route {
    enum class State : std::uint8_t { Unplanned, Whole, FirstPart, Stranded };

    Vec2 end;
    /// Where the walker was when it set out for the next turn, measured from `end`.
    FloatVec setting_out;
    /// The next is the last of the first `turn_count`.
    std::array<std::uint32_t, 10> turns{};
    /// How long the way is after the first of `turns`, which is the furthest that is remembered.
    float beyond = 0;
    std::uint16_t exit = 0;
    std::uint8_t turn_count = 0;
    State state = State::Unplanned;

    Vec2 set_out_from() const { return end + setting_out.vec(); }
    void set_out(Vec2 from) { setting_out = FloatVec::of(from - end); }
};

struct WalkerState {
    /// A double, because a float has steps of half a metre on a map grid.
    Vec2 position;
    FloatVec velocity;
    double radius = 0;
    std::uint32_t id = 0;
    /// Negative if it takes the crowd's.
    float own_speed = -1;

    Vec2 goal;
    /// The preferred velocity of its last step, before any nudge.
    FloatVec desire;
    /// A bit for each of the scene's counting lines.
    std::uint32_t crossed = 0;
    /// If this is a start area or a source, it follows its orders.
    FeatureId home;
    std::uint16_t group = 0;
    /// A place in the scene's list of exits.
    std::uint16_t exit = 0;
    Objective objective = Objective::Goal;
    bool jammed = false;
    /// In its last step, others slowed it without turning it at all.
    bool balked = false;
    Route route;

    bool stranded() const { return route.state == Route::State::Stranded; }
};

/// What a step depends on, apart from the walkers and the scene.
struct Conditions {
    /// Its `time_step` is that of a substep, and `step` counts those. Its `perception_radius` is
    /// widened for those who would otherwise touch before they saw each other.
    CrowdParameters parameters;
    std::uint64_t seed = 1;
    std::uint64_t step = 0;
    /// In a crowd of unlike sizes, how far beyond its own radius a walker's centre may be from that
    /// of one whom it is about to touch; otherwise 0.
    double contact_reach = 0;
    /// Two bodies may close this much of a gap before they can react.
    double contact_gap = 0;

    double top_speed(const WalkerState& walker) const {
        return walker.own_speed < 0 ? parameters.max_speed : walker.own_speed;
    }
};

}  // namespace throng::crowd
