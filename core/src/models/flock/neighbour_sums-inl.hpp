// The first half of a step: one visit to each boid's neighbourhood, for all three rules.

#if defined(THRONG_FLOCK_NEIGHBOUR_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#undef THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#else
#define THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#endif

#include "models/flock/sight-inl.hpp"
#include "steering/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// What each boid of a chunk has gathered. Cohesion and alignment use only the directions of their
/// sums, so there is no need for a count.
struct NeighbourSums {
    ChunkVectors offset;
    ChunkVectors velocity;
    ChunkVectors push;
};

/// Adds those on the same spot, whom the main loop leaves out along with the boid itself.
HWY_NOINLINE inline void add_coincident(const Optics& optics, const Block& block,
                                        std::uint32_t slot, NeighbourSums& sums,
                                        const std::stop_token& stop) {
    const flock::Boids& boids = optics.boids;
    const Eyes<true> eyes(optics, block);
    const Floats room = all(optics.conditions.parameters.separation_radius);
    for_each_candidate(block, [&](std::uint32_t other) {
        const Sighting sighting = eyes.look_at(other);
        const Mask close = hn::AndNot(sighting.apart, hn::FirstN(floats, block.members.size()));
        if (!any(close) || stop.stop_requested()) return;

        std::array<float, lanes> offset_x{};
        std::array<float, lanes> offset_y{};
        store(sighting.offset.x, offset_x.data());
        store(sighting.offset.y, offset_y.data());
        for_each_lane(hn::And(close, eyes.in_range(sighting)), [&](std::uint32_t lane) {
            if (block.members.begin + lane == other) return;
            sums.offset.add(slot + lane, offset_x[lane], offset_y[lane]);
            sums.velocity.add(slot + lane, boids.velocities.x[other], boids.velocities.y[other]);
        });
        for_each_lane(
            hn::And(close, sighting.distance_squared <= room * room), [&](std::uint32_t lane) {
                const std::uint32_t self = block.members.begin + lane;
                if (self == other) return;
                const Vec2 push =
                    parting_direction(optics.conditions.seed, Purpose("flock parting"),
                                      boids.ids[self], boids.ids[other], optics.conditions.step);
                sums.push.add(slot + lane, static_cast<float>(push.x), static_cast<float>(push.y));
            });
    });
}

/// Returns whether any member shares its spot with another.
template <bool Hindered, bool Falloff>
HWY_INLINE bool sum_block(const Optics& optics, const Block& block, std::uint32_t slot,
                          NeighbourSums& sums) {
    const Eyes<Hindered> eyes(optics, block);
    const Floats room = all(optics.conditions.parameters.separation_radius);
    const Floats room_squared = room * room;

    Vectors offset;
    Vectors velocity;
    Vectors push;
    Counts apart = hn::Zero(wholes);
    std::int32_t candidates = 0;
    for (const IndexRange others : block.candidates())
        candidates += static_cast<std::int32_t>(others.size());
    for_each_candidate(block, [&](std::size_t other) {
        const Sighting sighting = eyes.look_at(other);
        apart = count_where(sighting.apart, apart);

        const Mask neighbour = hn::And(sighting.apart_and_in_view, eyes.in_range(sighting));
        offset = add_where(neighbour, offset, sighting.offset);
        velocity = add_where(neighbour, velocity, broadcast(optics.boids.velocities, other));

        const Floats squared = sighting.distance_squared;
        const Mask too_close = hn::And(sighting.apart_and_in_view, squared <= room_squared);
        push = push + repulsion<Falloff>(too_close, sighting.offset, squared);
    });
    store(offset, sums.offset, slot);
    store(velocity, sums.velocity, slot);
    store(push, sums.push, slot);
    const Mask shares_spot = hn::RebindMask(floats, apart < hn::Set(wholes, candidates - 1));
    return any(hn::And(shares_spot, hn::FirstN(floats, block.members.size())));
}

template <bool Falloff>
void sum_neighbours(const Optics& optics, const CellGrid& grid, IndexRange chunk,
                    NeighbourSums& sums, const std::stop_token& stop) {
    for_each_block(grid, chunk, stop, [&](const Block& block) {
        const std::uint32_t slot = block.members.begin - chunk.begin;
        const bool shared_spot = is_hindered(optics, block)
                                     ? sum_block<true, Falloff>(optics, block, slot, sums)
                                     : sum_block<false, Falloff>(optics, block, slot, sums);
        if (shared_spot) add_coincident(optics, block, slot, sums, stop);
    });
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
