#pragma once

#include "base/scratch.hpp"
#include "models/crowd/counters.hpp"
#include "models/crowd/neighbours.hpp"
#include "models/crowd/venue.hpp"

#include <stop_token>

namespace throng::crowd {

/// The crowd itself. `Crowd` is its face to programmers, and `crowd_model` its face to the lab.
class Engine {
public:
    /// With nobody in it, whatever start areas the scene has.
    Engine(const CrowdParameters& parameters, std::shared_ptr<const Scene> scene,
           std::uint64_t seed);

    /// `wishes` is empty, or has one for each of `walkers()`.
    bool step(const std::stop_token& stop, std::span<const std::optional<Vec2>> wishes = {});

    /// Throws InputError, whose message opens with the key at fault.
    std::uint32_t add(const Walker& walker);
    /// Puts up to `count` at random in some polygons, and returns how many fitted. They take the
    /// orders of `home`, if there is one.
    int scatter(const Scatterer& areas, int count, const Feature* home);
    void reserve(std::size_t count) { walkers_.reserve(count); }
    void remove(std::size_t id);
    void set_goal(std::size_t id, Vec2 goal);
    /// It takes the place of the one with its id.
    void replace(const WalkerState& walker);
    void set_parameters(const CrowdParameters& parameters);
    /// Moves walkers and goals out of new walls, and fills new start areas.
    void set_scene(std::shared_ptr<const Scene> scene);

    const Conditions& conditions() const { return conditions_; }
    const CrowdParameters& parameters() const { return conditions_.parameters; }
    const Venue& venue() const { return *venue_; }
    const Counters& counters() const { return counters_; }
    /// In whatever order the last sort left them.
    std::span<const WalkerState> walkers() const { return walkers_; }
    std::vector<std::uint32_t> places_by_id() const;
    Walker describe(const WalkerState& walker) const;
    bool has_arrived(const WalkerState& walker) const;
    /// How many there have ever been, and how many of those have left by an exit.
    std::uint32_t admitted() const { return next_id_; }
    std::uint32_t out() const { return out_; }
    /// A hash of when and where each left, so that an empty room still tells how it emptied.
    std::uint64_t departures() const { return departures_; }

    /// Sorted on first use after each change.
    const SortedWalkers& sorted() const;

private:
    struct Workspace {
        SortedWalkers sorted;
        bool sorted_is_current = false;
        std::vector<WalkerState> next;
    };

    WalkerState& enrol(const WalkerState& walker);
    void admit(Vec2 position, const Feature* home);
    void count_and_let_out();
    void feed_from_sources();
    void refit(WalkerState& walker, const Scene& old_scene) const;
    Vec2 checked_goal(Vec2 goal, double radius) const;
    std::vector<WalkerState>::iterator find(std::size_t id);

    Conditions conditions_;
    std::shared_ptr<const Venue> venue_;
    std::vector<WalkerState> walkers_;
    Counters counters_;
    /// For each source by its number, the walkers or part of one that it has yet to let in.
    std::vector<double> owed_;
    std::uint32_t next_id_ = 0;
    std::uint32_t out_ = 0;
    std::uint64_t departures_ = 0;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::crowd
