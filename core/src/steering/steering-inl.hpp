// Reynolds's steering move, and the behaviours built on it. Each returns a force and moves nothing.

#if defined(THRONG_STEERING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_STEERING_INL
#undef THRONG_STEERING_INL
#else
#define THRONG_STEERING_INL
#endif

#include "compute/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// Shortens `vector` to `most` if it is longer.
HWY_INLINE Vectors limit(Vectors vector, Floats most) {
    const Floats size = hn::Sqrt(dot(vector, vector));
    return vector * hn::IfThenElse(size > most, most / size, all(1.0F));
}

/// One steering agent in each lane.
struct Movers {
    Vectors position;
    Vectors velocity;
    Floats max_speed;
    Floats max_force;
    Floats response_rate;  ///< 1 / response time
};

HWY_INLINE Vectors steer(const Movers& self, Vectors desired) {
    return limit((desired - self.velocity) * self.response_rate, self.max_force);
}

/// Steers for full speed along `direction`. No direction, no force.
HWY_INLINE Vectors steer_along(const Movers& self, Vectors direction) {
    const Floats size = hn::Sqrt(dot(direction, direction));
    return only_where(size > zeros(), steer(self, direction * (self.max_speed / size)));
}

/// Steers for `desired`, or as much of it as top speed allows. No desire, no force.
HWY_INLINE Vectors steer_up_to(const Movers& self, Vectors desired) {
    return only_where(dot(desired, desired) > zeros(), steer(self, limit(desired, self.max_speed)));
}

/// On one axis: `speed` away from the nearer edge when within `margin` of it, and otherwise 0.
HWY_INLINE Floats away_from_edge(Floats place, Floats size, Floats margin, Floats speed) {
    const Floats to_far_edge = size - place;
    const Floats inward = hn::IfThenElse(place <= to_far_edge, speed, hn::Neg(speed));
    return hn::IfThenElseZero(hn::Min(place, to_far_edge) < margin, inward);
}

/// Turns back from the edges of an arena that runs from the origin to `size`.
HWY_INLINE Vectors contain(const Movers& self, Vectors size, Floats margin) {
    return steer_up_to(self, {away_from_edge(self.position.x, size.x, margin, self.max_speed),
                              away_from_edge(self.position.y, size.y, margin, self.max_speed)});
}

HWY_INLINE void move(Movers& self, Vectors force, Floats time_step) {
    self.velocity = limit(self.velocity + force * time_step, self.max_speed);
    self.position = self.position + self.velocity * time_step;
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
