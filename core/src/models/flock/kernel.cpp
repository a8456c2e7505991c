#include "models/flock/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/flock/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/flock/neighbour_sums-inl.hpp"
#include "steering/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

HWY_INLINE Vectors separation(const Movers& self, Vectors push, const FlockParameters& parameters) {
    return parameters.separation_push == SeparationPush::Raw
               ? steer_up_to(self, push * all(parameters.crowd_scale))
               : steer_along(self, push);
}

/// Seeks the pointer, or flees it if the weight is negative.
HWY_INLINE Vectors heed_pointer(const Movers& self, Vec2 pointer,
                                const FlockParameters& parameters) {
    Vectors offset = all(pointer) - self.position;
    if (const auto period = flock::sight_topology(parameters).period) {
        offset = nearest_image(wrapped(all(pointer), all(*period)) - self.position, all(*period));
    }
    return steer_along(self, offset * all(parameters.pointer_weight < 0 ? -1.0F : 1.0F));
}

HWY_INLINE Vectors total_force(const Movers& self, const NeighbourSums& sums, std::uint32_t slot,
                               const flock::Conditions& conditions) {
    const FlockParameters& parameters = conditions.parameters;
    Vectors total =
        separation(self, load(sums.push, slot), parameters) * all(parameters.separation_weight) +
        steer_along(self, load(sums.velocity, slot)) * all(parameters.alignment_weight) +
        steer_along(self, load(sums.offset, slot)) * all(parameters.cohesion_weight);
    if (parameters.boundary == Boundary::TurnBack) {
        total = total + contain(self, all(flock::arena_size(parameters)), all(parameters.margin)) *
                            all(parameters.boundary_weight);
    }
    if (conditions.pointer && parameters.pointer_weight != 0) {
        total = total + heed_pointer(self, *conditions.pointer, parameters) *
                            all(std::abs(parameters.pointer_weight));
    }
    return parameters.cap_total_force ? limit(total, self.max_force) : total;
}

HWY_INLINE Mask at_rest(Vectors velocity) {
    return dot(velocity, velocity) < all(flock::resting_speed * flock::resting_speed);
}

void steer_and_move(const flock::Boids& boids, const flock::Conditions& conditions,
                    IndexRange chunk, const NeighbourSums& sums, const flock::StepResult& result) {
    const FlockParameters& parameters = conditions.parameters;
    const auto period = flock::motion_topology(parameters).period;
    const Floats response_rate = all(1 / parameters.response_time);
    for (std::uint32_t first = chunk.begin; first < chunk.end; first += lanes) {
        Movers self{
            load(boids.positions, first), load(boids.velocities, first),
            trait_of(boids, first, conditions, &flock::Conditions::top_speed, parameters.max_speed),
            all(parameters.max_force), response_rate};
        const Mask was_flying =
            hn::AndNot(at_rest(self.velocity), hn::FirstN(floats, chunk.end - first));

        move(self, total_force(self, sums, first - chunk.begin, conditions),
             all(parameters.time_step));
        store(period ? wrapped(self.position, all(*period)) : self.position, result.positions,
              first);
        store(self.velocity, result.velocities, first);

        for_each_lane(hn::And(was_flying, at_rest(self.velocity)), [&](std::uint32_t lane) {
            result.last_flight.set(boids.ids[first + lane], boids.velocities[first + lane]);
        });
    }
}

void step_kernel(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                 IndexRange chunk, const flock::StepResult& result, const std::stop_token& stop) {
    const Optics optics{sorted.boids, conditions};
    NeighbourSums sums{};
    if (conditions.parameters.separation_falloff) {
        sum_neighbours<true>(optics, sorted.grid, chunk, sums, stop);
    } else {
        sum_neighbours<false>(optics, sorted.grid, chunk, sums, stop);
    }
    if (!stop.stop_requested()) steer_and_move(sorted.boids, conditions, chunk, sums, result);
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(step_kernel);

void flock::step_chunk(const SortedBoids& sorted, const Conditions& conditions, IndexRange chunk,
                       const StepResult& result, const std::stop_token& stop) {
    HWY_DYNAMIC_DISPATCH(step_kernel)(sorted, conditions, chunk, result, stop);
}

}  // namespace throng
#endif
