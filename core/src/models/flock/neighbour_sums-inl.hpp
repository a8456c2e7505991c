// The first half of a step: one visit to each boid's neighbourhood, for all three rules.

#if defined(THRONG_FLOCK_NEIGHBOUR_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#undef THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#else
#define THRONG_FLOCK_NEIGHBOUR_SUMS_INL
#endif

#include "models/flock/sight-inl.hpp"
#include "space/sieve-inl.hpp"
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
HWY_NOINLINE inline void add_coincident(const SightRules& sight, const Block& block,
                                        std::uint32_t slot, NeighbourSums& sums,
                                        const std::stop_token& stop) {
    const flock::Boids& boids = sight.boids;
    const Perception<true> perception(sight, block);

    for_each_candidate(block, [&](std::uint32_t other) {
        const Sighting sighting = perception.look_at(other);
        const Mask close = hn::And(sighting.on_same_spot, hn::FirstN(floats, block.members.size()));
        if (!any(close) || stop.stop_requested()) return;

        std::array<float, lanes> offset_x{};
        std::array<float, lanes> offset_y{};
        store(sighting.offset.x, offset_x.data());
        store(sighting.offset.y, offset_y.data());
        for_each_lane(hn::And(close, perception.in_range(sighting.distance_squared)),
                      [&](std::uint32_t lane) {
                          if (block.members.begin + lane == other) return;
                          sums.offset.add(slot + lane, offset_x[lane], offset_y[lane]);
                          sums.velocity.add(slot + lane, boids.velocities.x[other],
                                            boids.velocities.y[other]);
                      });
        for_each_lane(
            hn::And(close, sighting.distance_squared <= all(sight.room_squared)),
            [&](std::uint32_t lane) {
                const std::uint32_t self = block.members.begin + lane;
                if (self == other) return;
                const Vec2 push =
                    parting_direction(sight.conditions.seed, Purpose("flock parting"),
                                      boids.ids[self], boids.ids[other], sight.conditions.step);
                sums.push.add(slot + lane, static_cast<float>(push.x), static_cast<float>(push.y));
            });
    });
}

/// The running sums of one block.
template <bool Hindered, bool Falloff>
class BlockSums {
public:
    HWY_INLINE BlockSums(const SightRules& sight, const Block& block)
        : perception_(sight, block),
          room_squared_(all(sight.room_squared)),
          on_spot_(hn::Zero(wholes)),
          velocities_(sight.boids.velocities) {}

    HWY_INLINE void add_close(std::span<const std::int32_t> others) {
        for (const std::int32_t other : others) {
            const Sighting sighting = perception_.look_at(other);
            const Floats squared = sighting.seen_squared;
            heed(sighting, other, close_offset_, close_velocity_);
            push_ = push_ + repulsion<Falloff>(squared <= room_squared_, sighting.offset, squared);
            on_spot_ = count_where(sighting.on_same_spot, on_spot_);
        }
    }

    /// These are too far off to push anyone, and are spared the division.
    HWY_INLINE void add_distant(std::span<const std::int32_t> others) {
        for (const std::int32_t other : others)
            heed(perception_.template look_at<false>(other), other, distant_offset_,
                 distant_velocity_);
    }

    HWY_INLINE void store_in(NeighbourSums& sums, std::uint32_t slot) const {
        store(close_offset_ + distant_offset_, sums.offset, slot);
        store(close_velocity_ + distant_velocity_, sums.velocity, slot);
        store(push_, sums.push, slot);
    }

    HWY_INLINE Mask shares_spot() const {
        return hn::RebindMask(floats, on_spot_ > hn::Set(wholes, 1));
    }

private:
    HWY_INLINE void heed(const Sighting& sighting, std::int32_t other, Vectors& offset,
                         Vectors& velocity) const {
        const Mask neighbour = perception_.in_range(sighting.seen_squared);
        offset = add_where(neighbour, offset, sighting.offset);
        velocity = add_where(neighbour, velocity, broadcast(velocities_, other));
    }

    Perception<Hindered> perception_;
    Floats room_squared_;
    Vectors close_offset_;
    Vectors close_velocity_;
    Vectors distant_offset_;
    Vectors distant_velocity_;
    Vectors push_;
    /// Itself included.
    Counts on_spot_;
    const Points& velocities_;
};

/// Returns whether any member shares its spot with another.
template <bool Hindered, bool Falloff>
HWY_INLINE bool sum_block(const SightRules& sight, const Block& block, const Hull& group,
                          std::uint32_t slot, NeighbourSums& sums) {
    BlockSums<Hindered, Falloff> running(sight, block);
    const SquaredRadii radii{all(sight.close_squared), all(sight.reach_squared)};
    const Points& positions = sight.boids.positions;
    if (Hindered && sight.topology.period) {
        sieve<true>(positions, block, group, radii, all(*sight.topology.period), running);
    } else {
        sieve<false>(positions, block, group, radii, {}, running);
    }
    running.store_in(sums, slot);
    return any(hn::And(running.shares_spot(), hn::FirstN(floats, block.members.size())));
}

/// Candidates are sieved for a group of the same size at every vector width, which keeps the order
/// of the sums the same.
template <bool Falloff>
void sum_neighbours(const SightRules& sight, const CellGrid& grid, IndexRange chunk,
                    NeighbourSums& sums, const std::stop_token& stop) {
    for_each_block<max_lanes>(grid, chunk, stop, [&](const Block& group) {
        const Hull hull(sight.boids.positions, group.members);
        const bool hindered = is_hindered(sight, group);
        const auto sum = [&](const Block& block) {
            const std::uint32_t slot = block.members.begin - chunk.begin;
            const bool shared_spot =
                hindered ? sum_block<true, Falloff>(sight, block, hull, slot, sums)
                         : sum_block<false, Falloff>(sight, block, hull, slot, sums);
            if (shared_spot) add_coincident(sight, block, slot, sums, stop);
        };
        const auto [begin, end] = group.members;
        for (std::uint32_t first = begin; first < end; first += lanes)
            sum(lanes == max_lanes
                    ? group
                    : grid.block_of({first, std::min(first + lanes, end)}, group.row));
    });
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
