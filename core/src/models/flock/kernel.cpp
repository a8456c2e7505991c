#include "models/flock/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/flock/kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/flock/neighbour_sums-inl.hpp"
#include "steering/current-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using flock::Rule;

/// Multiplies a rule's force by its weight.
struct Scales {
    static HWY_INLINE Vectors weigh(Rule /*rule*/, Vectors force, double weight) {
        return force * all(weight);
    }
};

/// The same, and keeps a note of the first lane's.
struct RecordingScales {
    std::vector<flock::Reckoning::Term>& terms;

    HWY_INLINE Vectors weigh(Rule rule, Vectors force, double weight) const {
        // A leader wanders in place of the two rules before.
        if (rule == Rule::Wander) terms.resize(1);
        terms.push_back({rule, weight, first_lane(force)});
        return force * all(weight);
    }
};

HWY_INLINE Vectors separation(const Movers& self, Vectors push, const FlockParameters& parameters) {
    return parameters.separation_push == SeparationPush::Raw
               ? steer_up_to(self, push * all(parameters.crowd_scale))
               : steer_along(self, push);
}

HWY_INLINE Mask at_rest(Vectors velocity) {
    return dot(velocity, velocity) < all(flock::resting_speed * flock::resting_speed);
}

HWY_INLINE Vectors offset_to(Vec2 point, const Movers& self, const FlockParameters& parameters) {
    const auto period = flock::sight_topology(parameters).period;
    if (!period) return all(point) - self.position;
    return nearest_image(wrapped(all(point), all(*period)) - self.position, all(*period));
}

/// Seeks the pointer, or flees it if the weight is negative.
HWY_INLINE Vectors heed_pointer(const Movers& self, Vec2 pointer,
                                const FlockParameters& parameters) {
    return steer_along(self, offset_to(pointer, self, parameters) *
                                 all(parameters.pointer_weight < 0 ? -1.0F : 1.0F));
}

/// Of several predators within reach, the nearest counts most.
HWY_INLINE Vectors flee(const Movers& self, std::span<const Vehicle> predators,
                        const FlockParameters& parameters) {
    Vectors away;
    for (const Vehicle& predator : predators) {
        const Vectors offset = offset_to(predator.position(), self, parameters);
        const Floats squared = dot(offset, offset);
        const Mask near = hn::And(squared <= all(parameters.flee_radius * parameters.flee_radius),
                                  squared >= all(flock::same_spot * flock::same_spot));
        if (any(near)) away = away + repulsion<true>(near, offset, squared);
    }
    return steer_along(self, away);
}

HWY_INLINE Vectors avoid(const Movers& self, std::uint32_t count,
                         const steering::Obstacles& obstacles, double look_ahead) {
    std::array<std::array<float, lanes>, 4> state{};
    store(self.position.x, state[0].data());
    store(self.position.y, state[1].data());
    store(self.velocity.x, state[2].data());
    store(self.velocity.y, state[3].data());
    return steer_along(self, gathered(count, [&](std::uint32_t lane) {
                           return obstacles.way_round({state[0][lane], state[1][lane]},
                                                      {state[2][lane], state[3][lane]}, look_ahead,
                                                      steering::usual_clearance);
                       }));
}

/// Puts wandering in place of `flocking`, for those of `ids` who lead.
template <class Weigher>
HWY_INLINE Vectors lead(const Weigher& scales, const Movers& self,
                        std::span<const std::uint32_t> ids, std::span<const double> wander_turns,
                        Vectors alone, Vectors flocking) {
    if (std::ranges::min(ids) >= wander_turns.size()) return flocking;
    const Vectors on_circle =
        gathered(static_cast<std::uint32_t>(ids.size()), [&](std::uint32_t lane) {
            return ids[lane] < wander_turns.size() ? direction_at(wander_turns[ids[lane]]) : Vec2{};
        });
    const Floats speed = hn::Sqrt(dot(self.velocity, self.velocity));
    const Vectors heading =
        choose(speed > zeros(), self.velocity * (all(1.0F) / speed), all(Vec2{1, 0}));
    return choose(dot(on_circle, on_circle) > zeros(),
                  alone + scales.weigh(Rule::Wander,
                                       steer_along(self, wander_offset(heading, on_circle, {})), 1),
                  flocking);
}

template <class Weigher>
HWY_INLINE Vectors total_force(const Weigher& scales, const Movers& self,
                               std::span<const std::uint32_t> ids, const NeighbourSums& sums,
                               std::uint32_t slot, const flock::Conditions& conditions,
                               const flock::Influences& influences) {
    const FlockParameters& parameters = conditions.parameters;
    const Vectors apart =
        scales.weigh(Rule::Separation, separation(self, load(sums.push, slot), parameters),
                     parameters.separation_weight);
    Vectors total =
        apart + scales.weigh(Rule::Alignment, steer_along(self, load(sums.velocity, slot)),
                             parameters.alignment_weight);
    total = total + scales.weigh(Rule::Cohesion, steer_along(self, load(sums.offset, slot)),
                                 parameters.cohesion_weight);
    if (!influences.wander_turns.empty())
        total = lead(scales, self, ids, influences.wander_turns, apart, total);
    if (parameters.boundary == Boundary::TurnBack) {
        const Vectors inward =
            contain(self, all(flock::arena_size(parameters)), all(parameters.margin));
        total = total + scales.weigh(Rule::Boundary, inward, parameters.boundary_weight);
    }
    if (conditions.pointer && parameters.pointer_weight != 0) {
        const Vectors drawn = heed_pointer(self, *conditions.pointer, parameters);
        total = total + scales.weigh(Rule::Pointer, drawn, std::abs(parameters.pointer_weight));
    }
    if (!influences.predators.empty()) {
        const Vectors away = flee(self, influences.predators, parameters);
        total = total + scales.weigh(Rule::Flee, away, parameters.flee_weight);
    }
    if (influences.current) {
        const Vectors along = steer_along(self, flow_at(*influences.current, self.position));
        total = total + scales.weigh(Rule::Current, along, parameters.field_weight);
    }
    if (influences.obstacles != nullptr) {
        const Vectors aside = avoid(self, static_cast<std::uint32_t>(ids.size()),
                                    *influences.obstacles, parameters.avoid_distance);
        total = total + scales.weigh(Rule::Avoid, aside, parameters.avoid_weight);
    }
    total = capped(self, total, parameters.cap_total_force);
    if (influences.own_forces.empty()) return total;
    return total + gathered(static_cast<std::uint32_t>(ids.size()),
                            [&](std::uint32_t lane) { return influences.own_forces[ids[lane]]; });
}

HWY_INLINE Movers movers_from(std::uint32_t first, const flock::Boids& boids,
                              const flock::Conditions& conditions) {
    const FlockParameters& parameters = conditions.parameters;
    return {load(boids.positions, first), load(boids.velocities, first),
            trait_of(boids, first, conditions, &flock::Conditions::top_speed, parameters.max_speed),
            all(parameters.max_force), all(1 / parameters.response_time)};
}

void steer_and_move(const flock::Boids& boids, const flock::Conditions& conditions,
                    const flock::Influences& influences, IndexRange chunk,
                    const NeighbourSums& sums, const flock::StepResult& result) {
    const FlockParameters& parameters = conditions.parameters;
    const auto period = flock::motion_topology(parameters).period;

    for (std::uint32_t first = chunk.begin; first < chunk.end; first += lanes) {
        Movers self = movers_from(first, boids, conditions);
        const Mask was_flying =
            hn::AndNot(at_rest(self.velocity), hn::FirstN(floats, chunk.end - first));

        const std::span ids(&boids.ids[first], std::min(lanes, chunk.end - first));
        move(self,
             total_force(Scales(), self, ids, sums, first - chunk.begin, conditions, influences),
             all(parameters.time_step));
        store(period ? wrapped(self.position, all(*period)) : self.position, result.positions,
              first);
        store(self.velocity, result.velocities, first);

        for_each_lane(hn::And(was_flying, at_rest(self.velocity)), [&](std::uint32_t lane) {
            result.last_flight.set(boids.ids[first + lane], boids.velocities[first + lane]);
        });
    }
}

void gather(const flock::SortedBoids& sorted, const flock::Conditions& conditions, IndexRange chunk,
            NeighbourSums& sums, const std::stop_token& stop) {
    const Optics optics{sorted.boids, conditions};
    if (conditions.parameters.separation_falloff) {
        sum_neighbours<true>(optics, sorted.grid, chunk, sums, stop);
    } else {
        sum_neighbours<false>(optics, sorted.grid, chunk, sums, stop);
    }
}

void list_neighbours(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                     std::uint32_t place, flock::Reckoning& reckoning) {
    const Block block = sorted.grid.block_of(place);
    const Optics optics{sorted.boids, conditions};
    const Eyes<true> eyes(optics, block);
    for_each_candidate(block, [&](std::uint32_t other) {
        const Floats squared = eyes.look_at(other).noticed_squared();
        if (other == place) return;
        if (any(hn::And(hn::FirstN(floats, 1), eyes.in_range(squared))))
            reckoning.neighbours.push_back(other);
        if (hn::GetLane(squared) <= optics.room_squared) reckoning.too_close.push_back(other);
    });
}

flock::Reckoning reckon_kernel(const flock::SortedBoids& sorted,
                               const flock::Conditions& conditions,
                               const flock::Influences& influences, std::uint32_t place) {
    NeighbourSums sums{};
    // Its sums run in an order that depends on its whole group.
    IndexRange group;
    for_each_block<max_lanes>(sorted.grid, chunk_range(place / chunk_size, sorted.boids.size()), {},
                              [&](const Block& block) {
                                  if (block.members.begin <= place) group = block.members;
                              });
    gather(sorted, conditions, group, sums, {});
    const std::uint32_t slot = place - group.begin;
    const std::span id(&sorted.boids.ids[place], 1);
    Movers self = movers_from(place, sorted.boids, conditions);

    // For one with no limit on its force that responds in a second, a force is a shortfall.
    Movers eager = self;
    eager.max_force = all(std::numeric_limits<float>::max());
    eager.response_rate = all(1.0F);
    std::vector<flock::Reckoning::Term> shortfalls;
    total_force(RecordingScales{shortfalls}, eager, id, sums, slot, conditions, influences);

    flock::Reckoning reckoning;
    move(
        self,
        total_force(RecordingScales{reckoning.terms}, self, id, sums, slot, conditions, influences),
        all(conditions.parameters.time_step));
    reckoning.next_velocity = first_lane(self.velocity);
    for (std::size_t term = 0; term < shortfalls.size(); ++term)
        reckoning.terms[term].shortfall = shortfalls[term].force;
    list_neighbours(sorted, conditions, place, reckoning);
    return reckoning;
}

void step_kernel(const flock::SortedBoids& sorted, const flock::Conditions& conditions,
                 const flock::Influences& influences, IndexRange chunk,
                 const flock::StepResult& result, const std::stop_token& stop) {
    NeighbourSums sums{};
    gather(sorted, conditions, chunk, sums, stop);
    if (!stop.stop_requested())
        steer_and_move(sorted.boids, conditions, influences, chunk, sums, result);
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(step_kernel);
HWY_EXPORT(reckon_kernel);

flock::Reckoning flock::reckon(const SortedBoids& sorted, const Conditions& conditions,
                               const Influences& influences, std::uint32_t place) {
    return HWY_DYNAMIC_DISPATCH(reckon_kernel)(sorted, conditions, influences, place);
}

void flock::step_chunk(const SortedBoids& sorted, const Conditions& conditions,
                       const Influences& influences, IndexRange chunk, const StepResult& result,
                       const std::stop_token& stop) {
    HWY_DYNAMIC_DISPATCH(step_kernel)(sorted, conditions, influences, chunk, result, stop);
}

}  // namespace throng
#endif
