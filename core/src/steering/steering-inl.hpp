// Reynolds's steering move, and the behaviours built on it. Each returns a force and moves nothing.

#if defined(THRONG_STEERING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_STEERING_INL
#undef THRONG_STEERING_INL
#else
#define THRONG_STEERING_INL
#endif

#include "compute/lanes-inl.hpp"

#include <throng/vehicle.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// One steering agent in each lane.
struct AgentLanes {
    Vectors position;
    Vectors velocity;
    Floats max_speed;
    Floats max_force;
    Floats response_rate;  ///< 1 / response time
};

HWY_INLINE Vectors steer(const AgentLanes& self, Vectors desired) {
    return limit((desired - self.velocity) * self.response_rate, self.max_force);
}

/// Steers for full speed along `direction`. No direction, no force.
HWY_INLINE Vectors steer_along(const AgentLanes& self, Vectors direction) {
    const Floats size = hn::Sqrt(dot(direction, direction));
    return only_where(size > zeros(), steer(self, direction * (self.max_speed / size)));
}

/// Steers for `desired`, or as much of it as top speed allows. No desire, no force.
HWY_INLINE Vectors steer_up_to(const AgentLanes& self, Vectors desired) {
    return only_where(dot(desired, desired) > zeros(), steer(self, limit(desired, self.max_speed)));
}

/// Steers for a point at `offset`, at a speed that falls to nothing across the slowing radius.
HWY_INLINE Vectors arrive(const AgentLanes& self, Vectors offset, Floats slowing_radius) {
    const Floats scale = hn::Max(hn::Sqrt(dot(offset, offset)), slowing_radius);
    return steer(self, only_where(scale > all(1e-20F), offset * (self.max_speed / scale)));
}

/// The offset to where another will be, after the time that it would take to reach it now.
HWY_INLINE Vectors anticipated(const AgentLanes& self, Vectors offset, Vectors its_velocity) {
    // One that can hardly move would otherwise look so far ahead that the floats overflow.
    const Floats seconds = hn::Sqrt(dot(offset, offset)) / hn::Max(self.max_speed, all(1e-9F));
    return offset + its_velocity * hn::Min(seconds, all(1e6F));
}

/// The offset to the wander point. `on_circle` is its direction from the circle's centre, measured
/// from the heading.
HWY_INLINE Vectors wander_offset(Vectors heading, Vectors on_circle, const Wander& circle) {
    return heading * (all(circle.distance) + on_circle.x * all(circle.radius)) +
           left_of(heading) * (on_circle.y * all(circle.radius));
}

/// Separation's push from one other at `offset`: 1 / distance with falloff, and otherwise 1.
template <bool Falloff>
HWY_INLINE Vectors repulsion(Mask too_close, Vectors offset, Floats distance_squared) {
    const Floats strength = all(-1.0F) / (Falloff ? distance_squared : hn::Sqrt(distance_squared));
    return offset * hn::IfThenElseZero(too_close, strength);
}

/// On one axis: `speed` away from the nearer edge when within `margin` of it, and otherwise 0.
HWY_INLINE Floats away_from_edge(Floats place, Floats size, Floats margin, Floats speed) {
    const Floats to_far_edge = size - place;
    const Floats inward = hn::IfThenElse(place <= to_far_edge, speed, hn::Neg(speed));
    return hn::IfThenElseZero(hn::Min(place, to_far_edge) < margin, inward);
}

/// Turns back from the edges of an arena that runs from the origin to `size`.
HWY_INLINE Vectors contain(const AgentLanes& self, Vectors size, Floats margin) {
    const Vectors inward{away_from_edge(self.position.x, size.x, margin, self.max_speed),
                         away_from_edge(self.position.y, size.y, margin, self.max_speed)};
    // In a large arena few are near an edge, and the rest are spared the roots.
    return any(dot(inward, inward) > zeros()) ? steer_up_to(self, inward) : Vectors();
}

HWY_INLINE Vectors capped(const AgentLanes& self, Vectors total, bool cap_total_force) {
    return cap_total_force ? limit(total, self.max_force) : total;
}

/// The velocity after a step.
HWY_INLINE Vectors accelerated(const AgentLanes& self, Vectors force, Floats time_step) {
    return limit(self.velocity + force * time_step, self.max_speed);
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
