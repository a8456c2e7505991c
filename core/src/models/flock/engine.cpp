#include "models/flock/engine.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "models/flock/kernel.hpp"
#include "models/flock/parameters.hpp"
#include "text/numbers.hpp"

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

bool within(Vec2 vector, double limit) {
    return Rect{{-limit, -limit}, {limit, limit}}.contains(vector);
}

[[noreturn]] void refuse(const std::string& name, Vec2 vector, double limit) {
    throw InputError(name + " = [" + exact(vector.x) + ", " + exact(vector.y) +
                     "]: each part must be a number within plus or minus " + rounded(limit));
}

Vec2 circular_mean(const Points& points, Vec2 period) {
    Vec2 round_x;
    Vec2 round_y;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        round_x += direction_at(points[index].x / period.x);
        round_y += direction_at(points[index].y / period.y);
    }
    const auto fraction = [](double turns) { return turns < 0 ? turns + 1 : turns; };
    return {fraction(turns_of(round_x)) * period.x, fraction(turns_of(round_y)) * period.y};
}

}  // namespace

Engine::Engine(const FlockParameters& parameters, std::uint64_t seed)
    : conditions_{.parameters = parameter_table().checked(parameters), .seed = seed} {
    make_room(parameters.count);
    for (const std::uint32_t id : boids_.ids) {
        Random random(seed, Purpose("flock start"), id);
        const double x = start_coordinate(random, parameters.width, parameters.boundary);
        const double y = start_coordinate(random, parameters.height, parameters.boundary);
        const Vec2 direction = random.direction();
        boids_.positions.set(id, {x, y});
        boids_.velocities.set(id, direction * (parameters.start_speed * conditions_.top_speed(id)));
        last_flight_.set(id, direction);
    }
}

Engine::Engine(const FlockParameters& parameters, std::span<const Boid> boids, std::uint64_t seed)
    : conditions_{.parameters = parameter_table().checked(parameters), .seed = seed} {
    if (boids.size() > limits::agents) {
        throw InputError("a flock holds at most " + grouped(limits::agents) + " boids");
    }
    make_room(static_cast<std::uint32_t>(boids.size()));
    for (const std::uint32_t id : boids_.ids) {
        const auto [position, velocity] = boids[id];
        if (!within(position, limits::coordinate)) {
            refuse("position of boid " + std::to_string(id), position, limits::coordinate);
        }
        if (!within(velocity, speed_limit)) {
            refuse("velocity of boid " + std::to_string(id), velocity, speed_limit);
        }
        boids_.positions.set(id, position);
        boids_.velocities.set(id, velocity);
        last_flight_.set(id, velocity);
    }
}

void Engine::make_room(std::uint32_t count) {
    boids_.resize(count);
    last_flight_.resize(count);
    std::iota(boids_.ids.begin(), boids_.ids.end(), 0);
}

bool Engine::step(const std::stop_token& stop) {
    const SortedBoids& before = sorted();
    const std::uint32_t count = boids_.size();
    const StepResult result{workspace_->next_positions, workspace_->next_velocities, last_flight_};
    result.positions.resize(count);
    result.velocities.resize(count);

    for_each_chunk(count, threads_from(count, threaded_size),
                   [&](IndexRange chunk) { step_chunk(before, conditions_, chunk, result, stop); });
    // What a cancelled step wrote to last_flight_ is never read: those boids are still flying.
    if (stop.stop_requested()) return false;

    std::swap(boids_.positions, result.positions);
    std::swap(boids_.velocities, result.velocities);
    std::swap(boids_.ids, workspace_->sorted.boids.ids);
    workspace_->sorted_is_current = false;
    ++conditions_.step;
    return true;
}

void Engine::scatter() {
    const Vec2 middle = centre();
    const Topology topology = sight_topology(parameters());
    for (std::uint32_t place = 0; place < boids_.size(); ++place) {
        const std::uint32_t id = boids_.ids[place];
        const Vec2 outward = topology.offset(middle, boids_.positions[place]);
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

void Engine::set_pointer(std::optional<Vec2> pointer) {
    if (pointer && !within(*pointer, limits::coordinate))
        refuse("pointer", *pointer, limits::coordinate);
    conditions_.pointer = pointer;
}

void Engine::set_parameters(const FlockParameters& parameters) {
    conditions_.parameters = parameter_table().checked(parameters);
    workspace_->sorted_is_current = false;
}

const SortedBoids& Engine::sorted() const {
    if (!workspace_->sorted_is_current) {
        workspace_->sorted.sort(boids_, parameters());
        workspace_->sorted_is_current = true;
    }
    return workspace_->sorted;
}

Vec2 Engine::centre() const {
    const Points& positions = boids_.positions;
    if (positions.size() == 0) return arena_size(parameters()) / 2;
    if (const auto period = sight_topology(parameters()).period)
        return circular_mean(positions, *period);
    Vec2 sum;
    for (std::uint32_t place = 0; place < positions.size(); ++place) sum += positions[place];
    return sum / positions.size();
}

Vec2 Engine::heading(std::uint32_t id, Vec2 velocity) const {
    // In floats, as the kernel decides who is at rest.
    const auto x = static_cast<float>(velocity.x);
    const auto y = static_cast<float>(velocity.y);
    const bool flying = x * x + y * y >= resting_speed * resting_speed;
    const Vec2 direction = unit(flying ? velocity : last_flight_[id]);
    return direction == Vec2{} ? Vec2{1, 0} : direction;
}

}  // namespace throng::flock
