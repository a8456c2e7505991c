#pragma once

#include "base/scratch.hpp"
#include "models/crowd/counters.hpp"
#include "models/crowd/neighbours.hpp"
#include "models/crowd/prepared_scene.hpp"

#include <stop_token>

namespace throng::crowd {

struct Preference {
    std::size_t id = 0;
    Vec2 velocity;
};

/// The crowd itself. `Crowd` is its face to programmers, and `crowd_model` its face to the lab.
class Engine {
public:
    /// With nobody in it, whatever start areas the scene has.
    Engine(const CrowdParameters& parameters, Scene scene, std::uint64_t seed);

    /// `preferences` are preferred velocities, in order of id.
    bool step(const std::stop_token& stop, std::span<const Preference> preferences = {});

    /// Throws InputError, with the key at fault.
    std::uint32_t add(const Walker& walker);
    /// Puts up to `count` at random in some polygons, and returns how many fitted. They take the
    /// orders of `home`, if there is one.
    int scatter(const AreaSampler& areas, int count, const Feature* home);
    void reserve(std::size_t count) { walkers_.reserve(count); }
    void remove(std::size_t id);
    void set_goal(std::size_t id, Vec2 goal);
    /// It takes the place of the one with its id.
    void replace(const WalkerState& walker);
    void set_parameters(const CrowdParameters& parameters);
    /// Moves walkers and goals out of new walls, and fills new start areas. Edits with no step
    /// between them come to the same, whether they are given together or one by one.
    void edit_scene(std::span<const EditScene> edits);
    /// How many of those whom start areas have asked for since the start found no room.
    int left_out() const { return left_out_; }

    /// For the next step.
    const Conditions& conditions() const;
    std::int64_t substeps() const;
    const CrowdParameters& parameters() const { return parameters_; }
    bool has_stepped() const { return steps_ > 0; }
    const PreparedScene& prepared() const { return *prepared_; }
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
        Conditions conditions;
        std::int64_t substeps = 1;
        bool conditions_are_current = false;
        bool sorted_is_current = false;
        std::vector<WalkerState> next;
    };

    struct Pause;

    WalkerState& enrol(const WalkerState& walker);
    void admit(Vec2 position, const Feature* home);
    bool substep(double seconds, std::span<const Preference> preferences,
                 const std::stop_token& stop);
    void unsettle();
    void count_and_let_out();
    void feed_from_sources(double seconds);
    std::shared_ptr<Pause> pause_here() const;
    void refit_walkers(const Pause& pause);
    void refit(WalkerState& walker, const Pause& pause) const;
    Vec2 checked_goal(Vec2 goal, double radius) const;
    std::vector<WalkerState>::iterator find(std::size_t id);

    CrowdParameters parameters_;
    std::uint64_t seed_;
    /// Substeps.
    std::uint64_t steps_ = 0;
    int left_out_ = 0;
    std::shared_ptr<PreparedScene> prepared_;
    std::vector<WalkerState> walkers_;
    Counters counters_;
    /// For each source by its number, the walkers or part of one that it has yet to let in.
    std::vector<double> owed_;
    std::uint32_t next_id_ = 0;
    std::uint32_t out_ = 0;
    std::uint64_t departures_ = 0;
    /// While the scene has been edited and nobody has moved since.
    std::shared_ptr<Pause> pause_;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::crowd
