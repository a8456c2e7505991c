#pragma once

#include <throng/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace throng {

/// Lengths are in any one unit, and times in seconds. Fields may be added anywhere in these
/// structs, so set them by name.
struct VehicleParameters {
    double max_speed = 220;
    double max_force = 700;  ///< An acceleration: a vehicle's mass is 1.
    double response_time = 1.0 / 60;
    bool cap_total_force = false;
    double time_step = 1.0 / 60;
};

/// A point that drifts round a circle held in front of the vehicle.
struct Wander {
    double radius = 30;
    double distance = 90;
    double jitter = 0.25;  ///< The most that it drifts in a sixtieth of a second, in radians.
};

/// How to keep to a path.
struct Corridor {
    double radius = 20;
    double look_ahead = 60;
    bool closed = false;  ///< Whether the last point leads back to the first.
};

/// Reynolds's steering vehicle. Each behaviour returns a force and moves nothing: weight them, add
/// them up and pass the sum to `step`. It uses the flock's own arithmetic, in single precision but
/// for the position, and the same calls give the same bits on any processor.
///
/// A value that is not finite, or is beyond its limits, throws std::invalid_argument and changes
/// nothing.
class Vehicle {
public:
    /// Vehicles with different seeds wander differently.
    explicit Vehicle(Vec2 position = {}, Vec2 velocity = {},
                     const VehicleParameters& parameters = {}, std::uint64_t seed = 1);

    Vec2 seek(Vec2 target) const;
    Vec2 flee(Vec2 threat) const;
    /// Seeks, slowing within the radius so as to stop there.
    Vec2 arrive(Vec2 target, double slowing_radius = 100) const;
    /// Seek and flee where the other will be, after the time that it would take to reach it.
    Vec2 pursue(Vec2 target, Vec2 its_velocity) const;
    Vec2 evade(Vec2 threat, Vec2 its_velocity) const;
    /// Lets the point drift, and seeks it: call it once a step.
    Vec2 wander(const Wander& circle = {});
    /// Turns back within `margin` of the edges of an arena from (0, 0) to `size`.
    Vec2 contain(Vec2 size, double margin = 80) const;
    /// `path` needs two points or more. From rest, a vehicle sets off along it, and it stops at the
    /// end of an open one. This form heeds whichever part of the path is nearest.
    Vec2 follow_path(std::span<const Vec2> path, const Corridor& corridor = {}) const;
    /// The same, for a path that comes near itself. `progress` is the distance covered along it:
    /// pass an empty one to begin with, and then the same one at each step.
    Vec2 follow_path(std::span<const Vec2> path, const Corridor& corridor,
                     std::optional<double>& progress) const;
    /// `flow` is the field's direction at the vehicle's position.
    Vec2 follow_field(Vec2 flow) const;
    /// Away from those of `others` that are within the radius, and most from the nearest.
    Vec2 separate(std::span<const Vec2> others, double radius = 36) const;

    /// Moves on by `time_step`.
    void step(Vec2 force);

    Vec2 position() const { return position_; }
    Vec2 velocity() const { return velocity_; }
    /// A unit vector. Below a speed of 1, it is the way that the vehicle last went.
    Vec2 heading() const;
    /// The point that `wander` last sought, as it now lies.
    Vec2 wander_point(const Wander& circle = {}) const;
    const VehicleParameters& parameters() const { return parameters_; }

    void set_position(Vec2 position);
    void set_velocity(Vec2 velocity);
    void set_parameters(const VehicleParameters& parameters);

private:
    bool at_rest() const;

    Vec2 position_;
    Vec2 velocity_;
    VehicleParameters parameters_;
    std::uint64_t seed_;
    std::uint64_t steps_ = 0;
    Vec2 last_heading_{1, 0};
    double wander_turns_ = 0;
    /// It has been at rest, and has yet to get up to speed.
    bool setting_off_ = false;
};

}  // namespace throng
