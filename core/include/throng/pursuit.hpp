#pragma once

#include <throng/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

namespace throng {

/// Lengths are in any one unit, and times in seconds. `throng-cli describe pursuit` gives the
/// limits and the meaning of each. Fields may be added anywhere, so set them by name.
struct PursuitParameters {
    enum class Update : std::uint8_t {
        Simultaneous,  ///< Everyone moves from where everyone was.
        Sequential,    ///< One at a time, in order of id: the classic mistake.
    };

    // These three make a ring round the origin, and are read only then.
    int count = 4;
    double ring_radius = 380;
    int chase_offset = 1;

    double speed = 100;
    double max_turn = 0;  ///< Radians a second; 0 is no limit.
    double catch_distance = 0.1;
    int substeps = 64;  ///< Strides in a step; more are taken in one that is long for its chase.
    Update update = Update::Simultaneous;
    double time_step = 1.0 / 60;
};

/// A runner has no momentum. It faces its target, or holds its heading if it has none.
struct Runner {
    Vec2 position{};
    /// Another runner's id.
    std::optional<std::size_t> target = std::nullopt;
    /// Only its direction matters. With neither this nor a target, a runner stands still.
    Vec2 heading{};
    /// These two take the place of the parameters of the same names.
    std::optional<double> speed = std::nullopt;
    std::optional<double> max_turn = std::nullopt;
};

struct RunnerProgress {
    Vec2 velocity{};
    /// To its target, if it has one. It freezes at the catch.
    std::optional<double> gap = std::nullopt;
    double distance = 0;
    bool caught = false;
};

/// Pursuit curves, in double precision. The same calls give the same bits on any processor.
///
/// A value that is not finite or is beyond its limits, or an id that is not a runner's, throws
/// std::invalid_argument and changes nothing.
class Pursuit {
public:
    /// A ring, in which each runner chases the one `chase_offset` places anticlockwise.
    explicit Pursuit(const PursuitParameters& parameters = {});
    /// The given runners, with ids from 0 in this order.
    Pursuit(const PursuitParameters& parameters, std::span<const Runner> runners);

    /// Moves everyone on by `time_step`. Returns false, with nothing changed, if asked to stop.
    bool step(const std::stop_token& stop = {});
    /// Whether there is a chase, and every chaser has caught its target.
    bool finished() const;

    void set_parameters(const PursuitParameters& parameters);
    const PursuitParameters& parameters() const { return parameters_; }

    /// Returns the new runner's id, which was `next_id()`. Ids are never used again.
    std::size_t add(const Runner& runner);
    /// The runner, and any that had caught it, set off again.
    void change(std::size_t id, const Runner& runner);
    /// Those who chased it lose their target.
    void remove(std::size_t id);

    std::size_t next_id() const { return entries_.size(); }
    bool contains(std::size_t id) const { return id < entries_.size() && entries_[id].present; }
    const Runner& runner(std::size_t id) const;
    RunnerProgress progress(std::size_t id) const;

private:
    struct Entry {
        Runner runner;
        double distance = 0;
        std::optional<double> gap_at_catch;
        bool present = true;
    };
    struct Gait;

    const Entry& entry(std::size_t id) const;
    void check(const Runner& runner, std::size_t id) const;
    std::int64_t strides_in_step() const;
    std::vector<std::size_t> chasers_of(std::size_t id) const;
    static void catch_up(Entry& entry, const Gait& gait, std::span<const Vec2> places,
                         bool then_stride);

    PursuitParameters parameters_;
    std::vector<Entry> entries_;
    /// The ids of each target and its chaser, so that an edit need not look at everyone.
    std::set<std::pair<std::size_t, std::size_t>> chases_;
};

}  // namespace throng
