#pragma once

#include "scene/scene.hpp"

#include <throng/walkers.hpp>

#include <limits>

namespace throng::walking {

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
    /// Round its `goal`, anticlockwise.
    Circling,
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
    /// The same, after the next.
    float after = 0;
    /// From the next turn to where it would round that corner in a crowd.
    FloatVec swing;
    std::uint16_t exit = 0;
    std::uint8_t turn_count = 0;
    bool is_to_an_exit = false;
    State state = State::Unplanned;

    Vec2 set_out_from() const { return end + setting_out.vec(); }
    void set_out(Vec2 from) { setting_out = FloatVec::of(from - end); }
};

/// How a walker is getting on, which decides who gives way to whom.
struct Headway {
    // What neighbours read comes first, so that it shares the walker's first 64 bytes.

    /// The way that it is trying to go, as a unit vector or none.
    FloatVec intent;
    /// Metres still to go.
    float left = 0;
    /// Seconds since it last gained on `least_left`.
    float waited = 0;
    /// The same for all whose routes end at one exit or goal; 0 with no route.
    std::uint32_t bound_for = 0;
    bool yields = false;
    /// Whether it has ever been at its goal.
    bool has_been_there = false;
    /// At rest, as near to a goal that it shares as it can get.
    bool settled = false;
    /// The less, the more right of way. One who gives way borrows the other's.
    float claim = 0;

    float least_left = 0;
    /// Metres that count as walked already. It earns them by giving way.
    float credit = 0;
    /// Seconds that it has been among those who share its goal, near it.
    float gathered = 0;
};

struct WalkerState {
    /// A double, because a float has steps of half a metre on a map grid.
    Vec2 position;
    FloatVec velocity;
    double radius = 0;
    std::uint32_t id = 0;
    Headway headway;
    /// Negative if it takes the crowd's.
    float own_speed = -1;
    /// How many standard deviations its speed is above the crowd's mean.
    float pace = 0;
    /// Seconds until it sets off.
    float delay = 0;
    /// Of late, from 0 alone to 1 in a crowd.
    float crowding = 0;

    Vec2 goal;
    /// The preferred velocity of its last step, before any nudge.
    FloatVec desire;
    /// A bit for each of the scene's counting lines.
    std::uint32_t crossed = 0;
    /// If this is a start area or a source, it follows its orders.
    FeatureId home;
    std::uint16_t group = 0;
    /// A place in the list of open exits.
    std::uint16_t exit = 0;
    /// Whether it has chosen that one for itself, as the quickest.
    bool has_chosen_exit = false;
    /// How many of its home's it has yet to pass.
    std::uint8_t waypoints_left = 0;
    Objective objective = Objective::Goal;
    /// Or else it takes its home's.
    bool has_own_group = false;
    bool jammed = false;
    /// In its last step, others slowed it without turning it at all.
    bool balked = false;
    Route route;

    bool stranded() const { return route.state == Route::State::Stranded; }
    /// To the others it is a pillar.
    bool is_fixed() const { return own_speed == 0; }
};

/// The parameters that every gait has.
struct Habits {
    static constexpr double never = std::numeric_limits<double>::infinity();
    /// As many neighbours as the search is quickest for.
    static constexpr int usual_neighbours = 10;

    template <class Parameters>
    static Habits of(const Parameters& own) {
        return {own.radius,
                own.max_speed,
                own.obstacle_time_horizon,
                own.perception_radius,
                own.max_neighbours,
                own.jitter,
                own.routing,
                own.exit_choice,
                own.time_step};
    }

    double radius = 0;
    double max_speed = 0;
    double obstacle_time_horizon = 0;
    double perception_radius = 0;
    int max_neighbours = 0;
    double jitter = 0;
    bool routing = true;
    ExitChoice exit_choice = ExitChoice::Nearest;
    double time_step = 0;

    /// As a share of `max_speed`.
    double speed_spread = 0;
    /// The most that a metre of an exit lets out in a second.
    double exit_flow = never;
    double longest_substep = 1.0 / 60;
    /// Seconds that one is held up before others give way: those against it, and those beside it.
    double patience = 0;
    double patience_with_rivals = 0;
    /// Or else only near walls.
    bool gives_way_in_the_open = false;
    /// Seconds that one is held up before it counts as jammed.
    double jam_seconds = never;
    /// Whether a crowd spreads over the room at a corner.
    bool swings_wide = false;
};

/// What a step depends on, apart from the walkers and the scene.
struct Conditions {
    /// Its `time_step` is that of a substep, and `step` counts those. Its `perception_radius` is
    /// widened for those who would otherwise touch before they saw each other.
    Habits parameters;
    std::uint64_t seed = 1;
    std::uint64_t step = 0;
    /// In a crowd of unlike sizes, how far beyond its own radius a walker's centre may be from that
    /// of one whom it is about to touch; otherwise 0.
    double contact_reach = 0;
    /// Two bodies may close this much of a gap before they can react.
    double contact_gap = 0;

    double top_speed(const WalkerState& walker) const {
        constexpr double least_share = 0.2;
        if (walker.own_speed >= 0) return walker.own_speed;
        return parameters.max_speed *
               std::max(least_share, 1 + parameters.speed_spread * walker.pace);
    }
};

}  // namespace throng::walking
