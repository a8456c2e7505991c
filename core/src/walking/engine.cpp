#include "walking/engine.hpp"

#include "base/copy_on_write.hpp"
#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/substeps.hpp"
#include "text/numbers.hpp"
#include "text/require.hpp"
#include "walking/gait.hpp"
#include "walking/placement.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng::walking {
namespace {

/// From a normal distribution, near enough, and never beyond 3.
float pace_of(std::uint64_t seed, std::uint32_t id) {
    Random random(seed, Purpose("walker's pace"), id);
    double sum = 0;
    for (int term = 0; term < 3; ++term) sum += random.between(-1, 1);
    return static_cast<float>(sum);
}

[[noreturn]] void refuse_place(std::string_view key, Vec2 point, const std::string& problem) {
    throw InputError(
        Cause::Conflict,
        std::string(key) + " = [" + exact(point.x) + ", " + exact(point.y) + "]: " + problem,
        {.key = std::string(key)});
}

void require_ground(std::string_view key, Vec2 point, const Walls& walls) {
    require_point(key, point, limits::coordinate);
    if (!walls.is_free(point) && walls.distance_from(point, 1e-6) >= 1e-6)
        refuse_place(key, point, "this is inside a wall, or off the floor");
}

}  // namespace

Engine::Engine(std::shared_ptr<const Gait> gait, Scene scene, std::uint64_t seed)
    : gait_(std::move(gait)),
      seed_(seed),
      prepared_(std::make_shared<PreparedScene>(std::move(scene))),
      counters_(prepared_->scene()) {}

void Engine::unsettle() {
    workspace_->conditions_are_current = workspace_->sorted_is_current = false;
}

const Conditions& Engine::conditions() const {
    Conditions& next = workspace_->conditions;
    if (std::exchange(workspace_->conditions_are_current, true)) return next;
    next = {.parameters = parameters(), .seed = seed_, .step = steps_};
    Range sizes{radii.high, radii.low};
    double fastest = 0;
    for (const WalkerState& walker : walkers_) {
        sizes = sizes.including({walker.radius, walker.radius});
        fastest = std::max(fastest, next.top_speed(walker));
    }

    workspace_->substeps = substeps_in(
        parameters().time_step, std::min(parameters().longest_substep, sizes.low / 2 / fastest));
    next.parameters.time_step /= static_cast<double>(workspace_->substeps);

    const double gap = 4 * fastest * next.parameters.time_step;
    next.parameters.perception_radius =
        std::max(parameters().perception_radius, 2.5 * sizes.high + gap);
    if (sizes.high > 1.5 * sizes.low && parameters().max_neighbours > 0) {
        next.contact_gap = gap;
        next.contact_reach = sizes.high + gap;
    }
    return next;
}

std::int64_t Engine::substeps() const {
    conditions();
    return workspace_->substeps;
}

bool Engine::step(const std::stop_token& stop, std::span<const Preference> preferences) {
    std::optional<Engine> before;
    if ((substeps() > 1 || !pillars_are_current_) && stop.stop_possible()) before.emplace(*this);
    refresh_pillars();
    const std::int64_t parts = substeps();
    const double seconds = conditions().parameters.time_step;

    for (std::int64_t taken = 0; taken < parts; ++taken) {
        // From the count of steps, so that 60 of 1/60 s make 1.
        const double share = static_cast<double>(taken + 1) / static_cast<double>(parts);
        if (substep(seconds,
                    (static_cast<double>(whole_steps_) + share) / (1 / parameters().time_step),
                    preferences, stop))
            continue;
        if (before) *this = std::move(*before);
        return false;
    }
    ++whole_steps_;
    counters_.close_step(parameters().time_step, seconds_);
    return true;
}

bool Engine::substep(double seconds, double end, std::span<const Preference> preferences,
                     const std::stop_token& stop) {
    const auto count = static_cast<std::uint32_t>(walkers_.size());
    std::vector<std::optional<Vec2>> preferred(preferences.empty() ? 0 : count);
    for (std::size_t place = 0; place < preferred.size(); ++place) {
        const auto preference =
            std::ranges::lower_bound(preferences, walkers_[place].id, {}, &Preference::id);
        if (preference != preferences.end() && preference->id == walkers_[place].id)
            preferred[place] = preference->velocity;
    }
    // Those who come and go on the way do not change how the step is cut.
    Conditions now = conditions();
    now.parameters.time_step = seconds;
    const bool has_queues = now.parameters.exit_choice == ExitChoice::Quickest;
    const StepInput input{walkers_, sorted(), *prepared_, now, has_queues ? queues_.get() : nullptr,
                          preferred};
    std::vector<WalkerState>& next = workspace_->next;
    if (next.capacity() < count) next.reserve(walkers_.capacity());
    next.resize(count);
    for_each_chunk(count, threads_from(count, 3 * chunk_size / 2),
                   [&](IndexRange chunk) { gait_->step(input, chunk, next, stop); });
    if (stop.stop_requested()) return false;
    std::swap(walkers_, next);
    unsettle();
    seconds_ = end;
    count_and_let_out(seconds);
    feed_from_sources(seconds);
    constexpr std::uint64_t steps_between_looks = 30;
    if (!has_queues) {
        queues_.reset();
    } else if (!queues_ || steps_ % steps_between_looks == 0) {
        queues_ = std::make_shared<Queues>(walkers_, *prepared_, departures_, seconds_);
    }
    ++steps_;
    pause_.reset();
    return true;
}

/// A walker who cannot move is as much in the way as a wall, and is gone round like one.
void Engine::refresh_pillars() {
    if (std::exchange(pillars_are_current_, true)) return;
    constexpr int sides = 12;
    std::vector<Geometry> pillars;
    for (const std::uint32_t place : places_by_id()) {
        const WalkerState& walker = walkers_[place];
        if (!walker.is_fixed() || !parameters().routing) continue;
        Polyline& corners = pillars.emplace_back().rings.emplace_back();
        for (int side = 0; side < sides; ++side)
            corners.push_back(walker.position + direction_at((side + 0.5) / sides) *
                                                    (walker.radius / direction_at(0.5 / sides).x));
    }
    if (std::ranges::equal(pillars, prepared_->pillars())) return;
    unshared(prepared_).set_pillars(std::move(pillars));
    for (WalkerState& walker : walkers_) {
        walker.route = {};
        if (!walker.is_fixed())
            walker.position = prepared_->barriers()
                                  .nearest_room(walker.position, walker.radius * (1 - 1e-6))
                                  .value_or(walker.position);
    }
    unsettle();
}

int Engine::scatter(const AreaSampler& areas, int count, const Feature* home) {
    Placer placer(areas, prepared_->walls(), walkers_, parameters().radius, 0);
    Placer goals(prepared_->ground(), prepared_->walls(), {}, parameters().radius,
                 parameters().radius / 2);
    bool goals_fit = !prepared_->has_exits();
    for (int placed = 0; placed < count; ++placed) {
        Random random(seed_, Purpose("crowd start"), next_id_);
        const auto position = placer.place(random, 1000);
        if (!position || walkers_.size() >= limits::agents) return placed;
        admit(*position, home);
        // Goals are kept apart while they can be, so that everyone can stand on its own.
        if (!goals_fit || walkers_.back().objective != Objective::Undecided) continue;
        const auto goal = goals.place(random, 100);
        walkers_.back().goal = goal.value_or(*position);
        goals_fit = goal.has_value();
    }
    return count;
}

WalkerState& Engine::enrol(const WalkerState& walker) {
    // Growing by a sixteenth, where a vector would double, keeps down the memory of a large crowd.
    if (walkers_.size() == walkers_.capacity()) walkers_.reserve(walkers_.size() * 17 / 16 + 16);
    walkers_.emplace_back(walker).pace = pace_of(seed_, next_id_);
    walkers_.back().id = next_id_++;
    if (walker.is_fixed()) pillars_are_current_ = false;
    unsettle();
    return walkers_.back();
}

void Engine::admit(Vec2 position, const Feature* home) {
    WalkerState& walker =
        enrol(WalkerState{.position = position, .radius = parameters().radius, .goal = position});
    if (home != nullptr) {
        const Traffic& traffic = home->traffic;
        walker.home = home->id;
        walker.waypoints_left = static_cast<std::uint8_t>(traffic.via.size());
        walker.delay = static_cast<float>(Random(seed_, Purpose("walker's delay"), walker.id)
                                              .between(traffic.delay.low, traffic.delay.high));
    }
    prepared_->brief(walker, home != nullptr ? home->traffic : Traffic());
}

std::uint32_t Engine::add(const Walker& walker) {
    const double radius = walker.radius.value_or(parameters().radius);
    require_number("radius", radius, radii);
    require_number("max_speed", walker.max_speed.value_or(0), speeds);
    require_number("delay", walker.delay, Traffic::delays);
    require_number("group", walker.group, {0, Traffic::highest_group});
    require_point("velocity", walker.velocity, speeds.high);
    require_point("preferred_velocity", walker.preferred_velocity.value_or(Vec2{}), speeds.high);
    require_ground("position", walker.position, prepared_->walls());
    if (const double gap = prepared_->walls().distance_from(walker.position, radius);
        gap < radius * (1 - 1e-6)) {
        refuse_place("position", walker.position,
                     "this is " + rounded(gap) + " m from a wall, and the walker's radius is " +
                         exact(radius));
    }
    if (walker.goal && walker.preferred_velocity)
        refuse_place("goal", *walker.goal, "give a goal or a preferred_velocity, but not both");
    if (walkers_.size() >= limits::agents)
        throw InputError(Cause::OverLimit,
                         "a crowd holds at most " + grouped(limits::agents) + " walkers");

    WalkerState state{
        .position = walker.position,
        .velocity = FloatVec::of(walker.velocity),
        .radius = radius,
        .own_speed = static_cast<float>(walker.max_speed.value_or(-1)),
        .delay = static_cast<float>(walker.delay),
        .goal = walker.preferred_velocity.value_or(walker.position),
        .group = static_cast<std::uint16_t>(walker.group),
        .objective = walker.preferred_velocity ? Objective::Velocity : Objective::NearestExit};
    if (walker.goal) {
        state.objective = Objective::Goal;
        state.goal = checked_goal(*walker.goal, radius);
    }
    return enrol(state).id;
}

Vec2 Engine::checked_goal(Vec2 goal, double radius) const {
    require_ground("goal", goal, prepared_->walls());
    return prepared_->standing_room(goal, radius);
}

std::vector<WalkerState>::iterator Engine::find(std::size_t id) {
    const auto found = std::ranges::find(walkers_, id, &WalkerState::id);
    if (found == walkers_.end())
        throw InputError(Cause::Unknown, "there is no walker " + std::to_string(id));
    return found;
}

void Engine::remove(std::size_t id) {
    walkers_.erase(find(id));
    pillars_are_current_ = pillars_are_current_ && prepared_->pillars().empty();
    unsettle();
}

void Engine::set_goal(std::size_t id, Vec2 goal) {
    WalkerState& walker = *find(id);
    walker.goal = checked_goal(goal, walker.radius);
    walker.objective = Objective::Goal;
    walker.route = {};
    walker.headway = {};
}

void Engine::replace(const WalkerState& walker) {
    *find(walker.id) = walker;
    pillars_are_current_ =
        pillars_are_current_ && !walker.is_fixed() && prepared_->pillars().empty();
    pause_.reset();
    unsettle();
}

void Engine::circle(Vec2 centre) {
    for (WalkerState& walker : walkers_) {
        walker.objective = Objective::Circling;
        walker.goal = centre;
    }
}

void Engine::set_gait(std::shared_ptr<const Gait> gait) {
    if (gait->habits().routing != parameters().routing) pillars_are_current_ = false;
    gait_ = std::move(gait);
    unsettle();
}

Decision Engine::decide(std::uint32_t place) const {
    if (!pillars_are_current_) {
        Engine ready = *this;
        ready.refresh_pillars();
        return ready.decide(place);
    }
    const bool has_queues = parameters().exit_choice == ExitChoice::Quickest;
    return gait_->decide(
        {walkers_, sorted(), *prepared_, conditions(), has_queues ? queues_.get() : nullptr},
        place);
}

std::vector<std::uint32_t> Engine::places_by_id() const {
    std::vector<std::uint64_t> keys;
    keys.reserve(walkers_.size());
    for (const WalkerState& walker : walkers_)
        keys.push_back(std::uint64_t{walker.id} << 32U | keys.size());
    std::ranges::sort(keys);
    return {keys.begin(), keys.end()};
}

Walker Engine::describe(const WalkerState& walker) const {
    return {.position = walker.position,
            .velocity = walker.velocity.vec(),
            .goal = prepared_->goal_of(walker),
            .preferred_velocity =
                walker.objective == Objective::Velocity ? std::optional(walker.goal) : std::nullopt,
            .radius = walker.radius,
            .max_speed = Conditions{parameters()}.top_speed(walker),
            .delay = std::max(walker.delay, 0.0F),
            .group = walker.group,
            .id = walker.id,
            .jammed = walker.jammed,
            .stranded = walker.stranded()};
}

bool Engine::has_arrived(const WalkerState& walker) const {
    const auto goal = prepared_->goal_of(walker);
    return goal && walker.waypoints_left == 0 &&
           (walker.headway.settled || length(*goal - walker.position) <= walker.radius);
}

const SortedWalkers& Engine::sorted() const {
    if (!workspace_->sorted_is_current) {
        workspace_->sorted.sort(walkers_, conditions().parameters.perception_radius);
        workspace_->sorted_is_current = true;
    }
    return workspace_->sorted;
}

}  // namespace throng::walking
