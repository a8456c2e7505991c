#include <throng/pursuit.hpp>

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/angle.hpp"
#include "math/substeps.hpp"
#include "math/trig.hpp"
#include "models/pursuit/parameters.hpp"
#include "text/require.hpp"

#include <algorithm>

namespace throng {
namespace {

PursuitParameters checked(const PursuitParameters& parameters) {
    pursuit::parameter_table().checked({parameters});
    return parameters;
}

/// Turns towards `wanted` by no more than the angle of `sharpest`. All three are unit vectors.
Vec2 turned(Vec2 heading, Vec2 wanted, Vec2 sharpest) {
    if (dot(heading, wanted) >= sharpest.x) return wanted;
    return unit(
        rotated(heading, {sharpest.x, cross(heading, wanted) < 0 ? -sharpest.y : sharpest.y}));
}

}  // namespace

/// How one runner moves in one substep.
struct Pursuit::Gait {
    Gait(const Runner& runner, const PursuitParameters& parameters, std::int64_t strides) {
        const double seconds = parameters.time_step / static_cast<double>(strides);
        stride = runner.speed.value_or(parameters.speed) * seconds;
        reach = std::max(parameters.catch_distance, 2 * stride);
        const double turns = runner.max_turn.value_or(parameters.max_turn) * seconds / full_turn;
        if (turns > 0 && turns < 0.5) sharpest_turn = direction_at(turns);
    }

    double stride;
    double reach;
    std::optional<Vec2> sharpest_turn;
};

Pursuit::Pursuit(const PursuitParameters& parameters)
    : Pursuit(parameters, pursuit::ring_of(checked(parameters))) {}

Pursuit::Pursuit(const PursuitParameters& parameters, std::span<const Runner> runners)
    : parameters_(checked(parameters)), entries_(runners.size()) {
    for (std::size_t id = 0; id < runners.size(); ++id) {
        check(runners[id], id);
        entries_[id].runner = runners[id];
        if (const auto target = runners[id].target) chases_.emplace(*target, id);
    }
}

void Pursuit::check(const Runner& runner, std::size_t id) const {
    const auto refuse = [&](const std::string& problem) {
        return InputError(Cause::BadValue, "runner " + std::to_string(id) + ": " + problem);
    };
    // A runner that has run out of bounds may still be changed in other ways.
    const bool stays = contains(id) && runner.position == entries_[id].runner.position;
    if (!stays && !within(runner.position, limits::coordinate))
        throw refuse("its position is not finite, or is too far out");
    if (!within(runner.heading, limits::coordinate))
        throw refuse("its heading is not finite, or is too long");
    if (!pursuit::speed_limits.contains(runner.speed.value_or(0)))
        throw refuse("its speed must be from 0 to 1,000,000");
    if (!pursuit::turn_limits.contains(runner.max_turn.value_or(0)))
        throw refuse("its max_turn must be from 0 to 1,000,000");
    if (runner.target == id) throw refuse("it cannot chase itself");
    if (runner.target && !contains(*runner.target))
        throw refuse("its target, " + std::to_string(*runner.target) + ", is not a runner");
}

/// `substeps` for each thirtieth of a second, or each tenth of a chase, that the step covers.
std::int64_t Pursuit::strides_in_step() const {
    double longest = 1.0 / 30;
    for (const auto& [self, distance, gap_at_catch, present] : entries_) {
        if (!present || !self.target || gap_at_catch) continue;
        const double gap = length(entries_[*self.target].runner.position - self.position);
        if (gap > parameters_.catch_distance)
            longest =
                std::min(longest, (gap + distance) / 10 / self.speed.value_or(parameters_.speed));
    }
    // A chase that would need more is over in a thousandth of a step.
    constexpr std::int64_t most_parts = 10'000;
    return parameters_.substeps * std::min(most_parts, substeps_in(parameters_.time_step, longest));
}

bool Pursuit::step(const std::stop_token& stop) {
    const std::int64_t strides = strides_in_step();
    std::vector<Entry> next = entries_;
    std::vector<Gait> gaits;
    std::vector<Vec2> places;
    for (const Entry& entry : next) {
        gaits.emplace_back(entry.runner, parameters_, strides);
        places.push_back(entry.runner.position);
    }
    const bool one_at_a_time = parameters_.update == PursuitParameters::Update::Sequential;
    // The round after the last substep only looks for catches, so that they count in this step.
    for (std::int64_t round = 0; round <= strides; ++round) {
        if (stop.stop_requested()) return false;
        for (std::size_t id = 0; id < next.size(); ++id) {
            catch_up(next[id], gaits[id], places, round < strides);
            if (one_at_a_time) places[id] = next[id].runner.position;
        }
        for (std::size_t id = 0; id < next.size(); ++id) places[id] = next[id].runner.position;
    }
    entries_ = std::move(next);
    return true;
}

void Pursuit::catch_up(Entry& entry, const Gait& gait, std::span<const Vec2> places,
                       bool then_stride) {
    if (!entry.present || entry.gap_at_catch) return;
    Runner& runner = entry.runner;
    const Vec2 sight = runner.target ? places[*runner.target] - runner.position : Vec2{};
    const double gap = length(sight);
    if (runner.target && gap <= gait.reach) entry.gap_at_catch = gap;
    if (entry.gap_at_catch || !then_stride) return;

    Vec2 direction = runner.target ? sight / gap : unit(runner.heading);
    if (runner.target && gait.sharpest_turn && runner.heading != Vec2{}) {
        direction = turned(unit(runner.heading), direction, *gait.sharpest_turn);
    }
    if (runner.target) runner.heading = direction;
    runner.position += direction * gait.stride;
    entry.distance += direction == Vec2{} ? 0 : gait.stride;
}

bool Pursuit::finished() const {
    const auto chases = [](const Entry& entry) { return entry.present && entry.runner.target; };
    const auto still_chases = [&](const Entry& entry) {
        return chases(entry) && !entry.gap_at_catch;
    };
    return std::ranges::any_of(entries_, chases) && std::ranges::none_of(entries_, still_chases);
}

void Pursuit::set_parameters(const PursuitParameters& parameters) {
    parameters_ = checked(parameters);
}

std::size_t Pursuit::add(const Runner& runner) {
    check(runner, next_id());
    if (runner.target) chases_.emplace(*runner.target, next_id());
    entries_.push_back({.runner = runner});
    return entries_.size() - 1;
}

void Pursuit::change(std::size_t id, const Runner& runner) {
    entry(id);
    check(runner, id);
    if (const auto old = entries_[id].runner.target) chases_.erase({*old, id});
    if (runner.target) chases_.emplace(*runner.target, id);
    entries_[id].runner = runner;
    entries_[id].gap_at_catch.reset();
    for (const std::size_t chaser : chasers_of(id)) entries_[chaser].gap_at_catch.reset();
}

void Pursuit::remove(std::size_t id) {
    if (const auto target = entry(id).runner.target) chases_.erase({*target, id});
    entries_[id].present = false;
    for (const std::size_t chaser : chasers_of(id)) {
        chases_.erase({id, chaser});
        Entry& other = entries_[chaser];
        other.runner.target.reset();
        // One that had stopped at its catch stays where it is.
        if (other.gap_at_catch) other.runner.heading = {};
        other.gap_at_catch.reset();
    }
}

std::vector<std::size_t> Pursuit::chasers_of(std::size_t id) const {
    std::vector<std::size_t> chasers;
    for (auto chase = chases_.lower_bound({id, 0}); chase != chases_.end() && chase->first == id;
         ++chase)
        chasers.push_back(chase->second);
    return chasers;
}

const Pursuit::Entry& Pursuit::entry(std::size_t id) const {
    if (!contains(id)) throw InputError(Cause::Unknown, "there is no runner " + std::to_string(id));
    return entries_[id];
}

const Runner& Pursuit::runner(std::size_t id) const {
    return entry(id).runner;
}

RunnerProgress Pursuit::progress(std::size_t id) const {
    const auto& [self, distance, gap_at_catch, present] = entry(id);
    if (gap_at_catch) return {{}, gap_at_catch, distance, true};
    const double speed = self.speed.value_or(parameters_.speed);
    if (!self.target) return {unit(self.heading) * speed, std::nullopt, distance, false};
    const Vec2 sight = entries_[*self.target].runner.position - self.position;
    const bool turns_slowly =
        self.max_turn.value_or(parameters_.max_turn) > 0 && self.heading != Vec2{};
    return {unit(turns_slowly ? self.heading : sight) * speed, length(sight), distance, false};
}

}  // namespace throng
