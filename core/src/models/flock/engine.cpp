#include "models/flock/engine.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/substeps.hpp"
#include "measure/motion.hpp"
#include "models/flock/hunt.hpp"
#include "models/flock/kernel.hpp"
#include "models/flock/parameters.hpp"
#include "text/numbers.hpp"
#include "text/require.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng::flock {
namespace {

/// Boids that turn back start this far from the edges, where the arena has room.
constexpr double start_inset = 60;

double start_coordinate(Random& random, double size, Boundary boundary) {
    const double inset = boundary == Boundary::TurnBack && size > 2 * start_inset ? start_inset : 0;
    return random.between(inset, size - inset);
}

void check(const Boid& boid, std::uint32_t id) {
    if (!within(boid.position, limits::coordinate))
        refuse_point("position of boid " + std::to_string(id), boid.position, limits::coordinate);
    if (!within(boid.velocity, speed_limit))
        refuse_point("velocity of boid " + std::to_string(id), boid.velocity, speed_limit);
}

void check_size(std::size_t count) {
    if (count > limits::agents)
        throw InputError(Cause::OverLimit,
                         "a flock holds at most " + grouped(limits::agents) + " boids");
}

}  // namespace

Engine::Engine(const FlockParameters& parameters, std::uint64_t seed) : conditions_{.seed = seed} {
    set_parameters(parameters);
    make_room(parameters.count);
    for (const std::uint32_t id : boids_.ids) {
        Random random(seed, Purpose("flock start"), id);
        const double x = start_coordinate(random, parameters.width, parameters.boundary);
        const double y = start_coordinate(random, parameters.height, parameters.boundary);
        const Vec2 direction = random.direction();
        boids_.put(id, {x, y}, domain_of(conditions_.parameters));
        boids_.velocities.set(id, direction * (parameters.start_speed * conditions_.top_speed(id)));
        last_flight_.set(id, direction);
    }
}

Engine::Engine(const FlockParameters& parameters, std::span<const Boid> boids, std::uint64_t seed)
    : conditions_{.seed = seed} {
    set_parameters(parameters);
    check_size(boids.size());
    make_room(static_cast<std::uint32_t>(boids.size()));
    for (const std::uint32_t id : boids_.ids) {
        check(boids[id], id);
        // From here the flock flies to the same bits wherever it is.
        if (id == 0 && parameters.boundary == Boundary::Open)
            boids_.origin = {std::floor(boids[id].position.x), std::floor(boids[id].position.y)};
        put(id, boids[id]);
    }
}

void Engine::put(std::uint32_t place, const Boid& boid) {
    boids_.put(place, boid.position, domain_of(conditions_.parameters));
    boids_.velocities.set(place, boid.velocity);
    last_flight_.set(boids_.ids[place], boid.velocity);
}

void Engine::make_room(std::uint32_t count) {
    boids_.resize(count);
    last_flight_.resize(count);
    std::iota(boids_.ids.begin(), boids_.ids.end(), 0);
}

bool Engine::step(const std::stop_token& stop) {
    std::optional<Engine> before;
    if (substeps_ > 1 && stop.stop_possible()) before.emplace(*this);
    for (std::int64_t taken = 0; taken < substeps_; ++taken) {
        if (substep(stop)) continue;
        if (before) *this = std::move(*before);
        return false;
    }
    own_forces_.clear();
    return true;
}

bool Engine::substep(const std::stop_token& stop) {
    const SortedBoids& before = sorted();
    const std::uint32_t count = boids_.size();
    Boids& next = workspace_->next;
    next.shape_like(before.boids);
    const StepResult result{next, last_flight_};

    const Influences outside = influences();
    for_each_chunk(count, threads_from(count, threaded_neighbours_size), [&](IndexRange chunk) {
        step_chunk(before, conditions_, outside, chunk, result, stop);
    });
    // What a cancelled step wrote to last_flight_ is never read: those boids are still flying.
    if (stop.stop_requested()) return false;

    hunt(workspace_->next_predators, before.boids, obstacles_, conditions_.parameters);
    std::swap(predators_, workspace_->next_predators);
    std::swap(wander_turns_, workspace_->next_wander_turns);
    std::swap(boids_.positions, next.positions);
    std::swap(boids_.residues, next.residues);
    std::swap(boids_.velocities, next.velocities);
    std::swap(boids_.ids, workspace_->sorted.boids.ids);
    boids_.origin = next.origin;
    workspace_->sorted_is_current = false;
    ++conditions_.step;
    return true;
}

Influences Engine::influences() const {
    muster(workspace_->next_predators = predators_, conditions_);
    std::vector<double>& turns = workspace_->next_wander_turns = wander_turns_;
    turns.resize(parameters().leaders);
    for (std::size_t id = 0; id < turns.size(); ++id) {
        turns[id] = steering::drifted(
            turns[id], Wander().jitter, conditions_.parameters.time_step,
            Random(conditions_.seed, Purpose("flock leader"), id, conditions_.step));
    }
    return {.wander_turns = turns,
            .predators =
                parameters().flee_weight > 0 ? workspace_->next_predators : std::span<Vehicle>(),
            .current = current(),
            .obstacles = obstacles_.walls().empty() || parameters().avoid_weight == 0 ? nullptr
                                                                                      : &obstacles_,
            .own_forces = own_forces_};
}

std::vector<Vehicle> Engine::predators() const {
    std::vector<Vehicle> all = predators_;
    muster(all, conditions_);
    return all;
}

std::optional<steering::Current> Engine::current() const {
    if (parameters().field_weight == 0) return std::nullopt;
    return steering::Current(conditions_.seed, parameters().field_scale,
                             motion_topology(parameters()));
}

std::uint32_t Engine::add(const Boid& boid) {
    const std::uint32_t place = boids_.size();
    const std::uint32_t id = vacant_ids_.empty() ? place : *vacant_ids_.begin();
    check_size(place + 1);
    check(boid, id);
    vacant_ids_.erase(id);
    last_flight_.resize(std::max(last_flight_.size(), id + 1));
    if (!own_forces_.empty()) own_forces_.resize(last_flight_.size());
    boids_.resize(place + 1);
    boids_.ids[place] = id;
    put(place, boid);
    workspace_->sorted_is_current = false;
    return id;
}

void Engine::remove(std::size_t id) {
    require_boid(id);
    vacant_ids_.insert(static_cast<std::uint32_t>(id));
    if (!own_forces_.empty()) own_forces_[id] = {};
    const std::uint32_t place = boids_.place_of(id);
    const std::uint32_t last = boids_.size() - 1;
    boids_.positions.set(place, boids_.positions[last]);
    if (boids_.has_residues()) boids_.residues.set(place, boids_.residues[last]);
    boids_.velocities.set(place, boids_.velocities[last]);
    boids_.ids[place] = boids_.ids[last];
    boids_.resize(last);
    workspace_->sorted_is_current = false;
}

void Engine::replace(const Boid& boid) {
    require_boid(boid.id);
    put(boids_.place_of(boid.id), boid);
    workspace_->sorted_is_current = false;
}

void Engine::add_force(std::size_t id, Vec2 force) {
    require_boid(id);
    require_point("force", force, steering::forces.high);
    own_forces_.resize(last_flight_.size());
    own_forces_[id] += force;
}

void Engine::require_boid(std::size_t id) const {
    if (id >= last_flight_.size() || vacant_ids_.contains(static_cast<std::uint32_t>(id)))
        throw InputError(Cause::Unknown, "there is no boid " + std::to_string(id));
}

void Engine::scatter() {
    const Vec2 middle = centre();
    const Topology topology = sight_topology(parameters());
    for (std::uint32_t place = 0; place < boids_.size(); ++place) {
        const std::uint32_t id = boids_.ids[place];
        const Vec2 outward = topology.offset(middle, boids_.position_at(place));
        const Vec2 direction =
            length(outward) < same_spot
                ? Random(conditions_.seed, Purpose("flock scatter"), id, conditions_.step)
                      .direction()
                : unit(outward);
        boids_.velocities.set(place, direction * conditions_.top_speed(id));
        last_flight_.set(id, direction);
    }
    workspace_->sorted_is_current = false;
}

void Engine::clear_obstacles() {
    const Walls& walls = obstacles_.walls();
    for (std::uint32_t place = 0; place < boids_.size() && !walls.empty(); ++place) {
        const Vec2 position = boids_.position_at(place);
        if (!walls.is_free(position))
            boids_.set_position(
                place, walls.nearest_room(position, steering::usual_clearance).value_or(position));
    }
    workspace_->sorted_is_current = false;
}

void Engine::set_pointer(std::optional<Vec2> pointer) {
    if (pointer) require_point("pointer", *pointer, limits::coordinate);
    conditions_.pointer = pointer;
}

void Engine::set_parameters(const FlockParameters& parameters) {
    parameters_ = parameter_table().checked(parameters);
    choose_substeps();
}

void Engine::set_obstacles(Scene scene) {
    obstacles_ = steering::Obstacles(std::move(scene));
    choose_substeps();
}

void Engine::edit_obstacles(std::span<const EditScene> edits) {
    obstacles_.edit(edits);
    choose_substeps();
}

void Engine::choose_substeps() {
    substeps_ =
        substeps_in(parameters_.time_step, longest_step(parameters_, !obstacles_.walls().empty()));
    conditions_.parameters = parameters_;
    conditions_.parameters.time_step /= static_cast<double>(substeps_);
    workspace_->sorted_is_current = false;
}

const SortedBoids& Engine::sorted() const {
    if (!workspace_->sorted_is_current) {
        SortedBoids& sorted = workspace_->sorted;
        sorted.boids.sort_from(boids_, sorted.grid, domain_of(conditions_.parameters));
        workspace_->sorted_is_current = true;
    }
    return workspace_->sorted;
}

Vec2 Engine::centre() const {
    return measure::centre(boids_, sight_topology(parameters()))
        .value_or(arena_size(parameters()) / 2);
}

Vec2 Engine::heading(std::uint32_t id, Vec2 velocity) const {
    // In floats, as the kernel decides who is at rest.
    const auto x = static_cast<float>(velocity.x);
    const auto y = static_cast<float>(velocity.y);
    const bool flying = x * x + y * y >= resting_speed * resting_speed;
    const Vec2 direction = unit(flying ? velocity : last_flight_[id]);
    return direction == Vec2{} ? Vec2{1, 0} : direction;
}

std::optional<std::uint64_t> excessive_checks(const Engine& engine) {
    return CellGrid::may_be_crowded(engine.boids().size()) ? engine.sorted().grid.excessive_pairs()
                                                           : std::nullopt;
}

}  // namespace throng::flock
