// A vehicle is a flock's kernel with the same agent in every lane.

#include <throng/vehicle.hpp>

#include "base/input_error.hpp"
#include "model/common_settings.hpp"
#include "steering/path.hpp"
#include "steering/steering-inl.hpp"
#include "steering/steering.hpp"
#include "text/require.hpp"

// Only code that is built for the lanes' instruction set can inline theirs.
HWY_BEFORE_NAMESPACE();
namespace throng {
namespace {

namespace kernel = HWY_NAMESPACE;
using kernel::all;
using kernel::first_lane;
using namespace steering;

/// Further than a float can be carried at the top speed, and still safe to square.
constexpr double furthest = 1e15;
/// The lab may cut a step into parts that are shorter than any that its user can ask for.
constexpr Range substep_lengths{1e-12, time_steps.high};
/// The share of its top speed at which a vehicle has finished setting off.
constexpr double under_way = 0.95;

kernel::AgentLanes mover(const Vehicle& vehicle) {
    const VehicleParameters& parameters = vehicle.parameters();
    return {all(vehicle.position()), all(vehicle.velocity()), all(parameters.max_speed),
            all(parameters.max_force),
            all(response_rate(parameters.response_time, parameters.time_step))};
}

kernel::Vectors offset_to(const Vehicle& vehicle, std::string_view name, Vec2 point) {
    require_point(name, point, furthest);
    return all(point - vehicle.position());
}

kernel::Vectors offset_ahead_of(const Vehicle& vehicle, Vec2 other, Vec2 its_velocity) {
    // Limiting a speed can round it up a little.
    require_point("its_velocity", its_velocity, 2 * speed_limit);
    return kernel::anticipated(mover(vehicle), offset_to(vehicle, "target", other),
                               all(its_velocity));
}

kernel::Vectors wander_offset(const Vehicle& vehicle, const Wander& circle, double turns) {
    require_number("radius", circle.radius, distances);
    require_number("distance", circle.distance, distances);
    return kernel::wander_offset(all(vehicle.heading()), all(direction_at(turns)), circle);
}

Vec2 steer_along(const Vehicle& vehicle, kernel::Vectors direction) {
    return first_lane(kernel::steer_along(mover(vehicle), direction));
}

}  // namespace

Vec2 steering::predicted_position(const Vehicle& vehicle, Vec2 other, Vec2 its_velocity) {
    return vehicle.position() + first_lane(offset_ahead_of(vehicle, other, its_velocity));
}

Vehicle::Vehicle(Vec2 position, Vec2 velocity, const VehicleParameters& parameters,
                 std::uint64_t seed)
    : seed_(seed) {
    set_position(position);
    set_velocity(velocity);
    set_parameters(parameters);
}

Vec2 Vehicle::seek(Vec2 target) const {
    return steer_along(*this, offset_to(*this, "target", target));
}

Vec2 Vehicle::flee(Vec2 threat) const {
    return steer_along(*this, -offset_to(*this, "threat", threat));
}

Vec2 Vehicle::arrive(Vec2 target, double slowing_radius) const {
    require_number("slowing_radius", slowing_radius, distances);
    return first_lane(
        kernel::arrive(mover(*this), offset_to(*this, "target", target), all(slowing_radius)));
}

Vec2 Vehicle::pursue(Vec2 target, Vec2 its_velocity) const {
    return steer_along(*this, offset_ahead_of(*this, target, its_velocity));
}

Vec2 Vehicle::evade(Vec2 threat, Vec2 its_velocity) const {
    return steer_along(*this, -offset_ahead_of(*this, threat, its_velocity));
}

Vec2 Vehicle::wander(const Wander& circle) {
    require_number("jitter", circle.jitter, jitters);
    const double turns = drifted(wander_turns_, circle.jitter, parameters_.time_step,
                                 Random(seed_, Purpose("vehicle wander"), 0, steps_));
    const Vec2 force = steer_along(*this, wander_offset(*this, circle, turns));
    wander_turns_ = turns;
    return force;
}

Vec2 Vehicle::contain(Vec2 size, double margin) const {
    require_number("size.x", size.x, {0, furthest});
    require_number("size.y", size.y, {0, furthest});
    require_number("margin", margin, distances);
    return first_lane(kernel::contain(mover(*this), all(size), all(margin)));
}

Vec2 Vehicle::follow_path(std::span<const Vec2> path, const Corridor& corridor) const {
    std::optional<double> from_anywhere;
    return follow_path(path, corridor, from_anywhere);
}

Vec2 Vehicle::follow_path(std::span<const Vec2> path, const Corridor& corridor,
                          std::optional<double>& progress) const {
    if (path.size() < 2)
        throw InputError(Cause::BadValue,
                         "path: needs two points or more, and has " + std::to_string(path.size()));
    for (const Vec2 point : path) require_point("path", point, furthest);
    require_number("radius", corridor.radius, distances);
    require_number("look_ahead", corridor.look_ahead, distances);
    require_number("progress", progress.value_or(0), {0, furthest});
    const PathFix fix = fix_on_path(*this, path, corridor, progress);
    progress = fix.progress;
    if (fix.is_ending) return arrive(path.back(), slowing_distance(parameters_, corridor));
    return fix.astray || setting_off_ || at_rest() ? seek(fix.aim) : Vec2{};
}

Vec2 Vehicle::follow_field(Vec2 flow) const {
    require_point("flow", flow, furthest);
    return steer_along(*this, all(flow));
}

Vec2 Vehicle::separate(std::span<const Vec2> others, double radius) const {
    require_number("radius", radius, distances);
    Random parting(seed_, Purpose("vehicle parting"), 0, steps_);
    kernel::Vectors push;
    for (const Vec2 other : others) {
        const kernel::Vectors offset = offset_to(*this, "other", other);
        const kernel::Floats squared = dot(offset, offset);
        push = push + (kernel::any(squared < all(same_spot * same_spot))
                           ? all(parting.direction())
                           : kernel::repulsion<true>(squared <= all(radius) * all(radius), offset,
                                                     squared));
    }
    return steer_along(*this, push);
}

void Vehicle::step(Vec2 force) {
    require_point("force", force, furthest);
    last_heading_ = heading();
    const bool was_slow = setting_off_ || at_rest();
    const kernel::AgentLanes self = mover(*this);
    velocity_ = first_lane(
        kernel::accelerated(self, kernel::capped(self, all(force), parameters_.cap_total_force),
                            all(parameters_.time_step)));
    position_ += velocity_ * parameters_.time_step;
    setting_off_ = was_slow && length(velocity_) < under_way * parameters_.max_speed;
    ++steps_;
}

bool Vehicle::at_rest() const {
    return length(velocity_) < resting_speed;
}

Vec2 Vehicle::heading() const {
    return at_rest() ? last_heading_ : unit(velocity_);
}

Vec2 Vehicle::wander_point(const Wander& circle) const {
    return position_ + first_lane(wander_offset(*this, circle, wander_turns_));
}

void Vehicle::set_position(Vec2 position) {
    require_point("position", position, furthest);
    position_ = position;
}

void Vehicle::set_velocity(Vec2 velocity) {
    require_point("velocity", velocity, speed_limit);
    velocity_ = first_lane(all(velocity));
}

void Vehicle::set_parameters(const VehicleParameters& parameters) {
    require_number("max_speed", parameters.max_speed, speeds);
    require_number("max_force", parameters.max_force, forces);
    require_number("response_time", parameters.response_time, response_times);
    require_number("time_step", parameters.time_step, substep_lengths);
    parameters_ = parameters;
}

}  // namespace throng
HWY_AFTER_NAMESPACE();
