#include "models/crowd/engine.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/substeps.hpp"
#include "models/crowd/kernel.hpp"
#include "models/crowd/placement.hpp"
#include "text/numbers.hpp"
#include "text/require.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng::crowd {
namespace {

const CrowdParameters& checked(const CrowdParameters& parameters) {
    parameter_table().checked({parameters});
    return parameters;  // NOLINT(bugprone-return-const-ref-from-parameter): for initialisers.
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

Engine::Engine(const CrowdParameters& parameters, Scene scene, std::uint64_t seed)
    : parameters_(checked(parameters)),
      seed_(seed),
      prepared_(std::make_shared<PreparedScene>(std::move(scene))),
      counters_(prepared_->scene()) {}

void Engine::unsettle() {
    workspace_->conditions_are_current = workspace_->sorted_is_current = false;
}

const Conditions& Engine::conditions() const {
    Conditions& next = workspace_->conditions;
    if (std::exchange(workspace_->conditions_are_current, true)) return next;
    next = {.parameters = parameters_, .seed = seed_, .step = steps_};
    Range sizes{radii.high, radii.low};
    double fastest = 0;
    for (const WalkerState& walker : walkers_) {
        sizes = sizes.including({walker.radius, walker.radius});
        fastest = std::max(fastest, next.top_speed(walker));
    }
    // In a crush, ORCA's walkers overlap more, and so pass a door faster, the longer the step is.
    workspace_->substeps = substeps_in(
        parameters_.time_step, std::min(CrowdParameters().time_step, sizes.low / 2 / fastest));
    next.parameters.time_step /= static_cast<double>(workspace_->substeps);

    const double gap = 4 * fastest * next.parameters.time_step;
    next.parameters.perception_radius =
        std::max(parameters_.perception_radius, 2.5 * sizes.high + gap);
    if (sizes.high > 1.5 * sizes.low && parameters_.max_neighbours > 0) {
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
    const std::int64_t parts = substeps();
    const double seconds = conditions().parameters.time_step;
    std::optional<Engine> before;
    if (parts > 1 && stop.stop_possible()) before.emplace(*this);
    for (std::int64_t taken = 0; taken < parts; ++taken) {
        if (substep(seconds, preferences, stop)) continue;
        if (before) *this = std::move(*before);
        return false;
    }
    counters_.close_step(parameters_.time_step);
    return true;
}

bool Engine::substep(double seconds, std::span<const Preference> preferences,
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
    const StepInput input{walkers_, sorted(), *prepared_, now, preferred};
    std::vector<WalkerState>& next = workspace_->next;
    if (next.capacity() < count) next.reserve(walkers_.capacity());
    next.resize(count);
    for_each_chunk(count, threads_from(count, 3 * chunk_size / 2),
                   [&](IndexRange chunk) { step_chunk(input, chunk, next, stop); });
    if (stop.stop_requested()) return false;
    std::swap(walkers_, next);
    unsettle();
    count_and_let_out();
    feed_from_sources(seconds);
    ++steps_;
    pause_.reset();
    return true;
}

void Engine::count_and_let_out() {
    const auto lines = prepared_->scene().all(FeatureKind::CountingLine);
    if (lines.empty() && prepared_->exits().empty()) return;
    std::size_t kept = 0;
    for (std::size_t place = 0; place < walkers_.size(); ++place) {
        WalkerState& walker = walkers_[place];
        const bool leaves = prepared_->is_at_its_exit(walker);
        const Vec2 before = workspace_->next[workspace_->sorted.grid.order()[place]].position;
        // One who leaves is counted by a line that was drawn on the exit itself.
        counters_.count(walker, {before, walker.position},
                        leaves ? exit_reach * walker.radius : 1e-6, lines);
        if (leaves)
            departures_ += Hasher()
                               .add(std::uint64_t{walker.id})
                               .add(steps_)
                               .add(walker.position.x)
                               .add(walker.position.y)
                               .value();
        if (!leaves && kept++ != place) walkers_[kept - 1] = walker;
    }
    out_ += static_cast<std::uint32_t>(walkers_.size() - kept);
    walkers_.resize(kept);
}

void Engine::feed_from_sources(double seconds) {
    owed_.resize(prepared_->scene().next_id(FeatureKind::Source).number);
    for (const Feature& source : prepared_->scene().all(FeatureKind::Source)) {
        // A source that has had to wait does not make up for it with a rush.
        double& owed = owed_[source.id.number];
        owed = std::min(owed, 1.0) + source.traffic.rate * seconds;
        constexpr double one = 1 - 1e-9;
        if (owed < one) continue;
        const AreaSampler area({&source.geometry, 1});
        Placer placer(area, prepared_->walls(), walkers_, parameters().radius,
                      parameters().radius / 2);
        Random random(seed_, Purpose("crowd source"), source.id.number, steps_);
        while (owed >= one && walkers_.size() < limits::agents) {
            const auto position = placer.place(random, 8);
            if (!position) break;
            admit(*position, &source);
            --owed;
        }
    }
}

int Engine::scatter(const AreaSampler& areas, int count, const Feature* home) {
    Placer placer(areas, prepared_->walls(), walkers_, parameters().radius, 0);
    Placer goals(prepared_->ground(), prepared_->walls(), {}, parameters().radius,
                 parameters().radius / 2);
    bool goals_fit = prepared_->exits().empty();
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
    walkers_.emplace_back(walker).id = next_id_++;
    unsettle();
    return walkers_.back();
}

void Engine::admit(Vec2 position, const Feature* home) {
    WalkerState& walker =
        enrol(WalkerState{.position = position, .radius = parameters().radius, .goal = position});
    if (home != nullptr) walker.home = home->id;
    prepared_->brief(walker, home != nullptr ? home->traffic : Traffic());
}

std::uint32_t Engine::add(const Walker& walker) {
    const double radius = walker.radius.value_or(parameters().radius);
    require_number("radius", radius, radii);
    require_number("max_speed", walker.max_speed.value_or(0), speeds);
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
    unsettle();
}

void Engine::set_goal(std::size_t id, Vec2 goal) {
    WalkerState& walker = *find(id);
    walker.goal = checked_goal(goal, walker.radius);
    walker.objective = Objective::Goal;
    walker.route = {};
}

void Engine::replace(const WalkerState& walker) {
    *find(walker.id) = walker;
    pause_.reset();
    unsettle();
}

void Engine::set_parameters(const CrowdParameters& parameters) {
    parameters_ = checked(parameters);
    unsettle();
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
            .max_speed = Conditions{parameters_}.top_speed(walker),
            .group = walker.group,
            .id = walker.id,
            .jammed = walker.jammed,
            .stranded = walker.stranded()};
}

bool Engine::has_arrived(const WalkerState& walker) const {
    const auto goal = prepared_->goal_of(walker);
    return goal && length(*goal - walker.position) <= walker.radius;
}

const SortedWalkers& Engine::sorted() const {
    if (!workspace_->sorted_is_current) {
        workspace_->sorted.sort(walkers_, conditions().parameters.perception_radius);
        workspace_->sorted_is_current = true;
    }
    return workspace_->sorted;
}

}  // namespace throng::crowd
