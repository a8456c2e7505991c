// The walk over every point's neighbourhood: a block of points in the lanes, and each of the
// block's candidates broadcast in turn.

#if defined(THRONG_TRAVERSAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_TRAVERSAL_INL
#undef THRONG_TRAVERSAL_INL
#else
#define THRONG_TRAVERSAL_INL
#endif

#include "space/cell_grid.hpp"
#include "space/particles.hpp"
#include "space/torus-inl.hpp"

#include <stop_token>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// In order, with up to a vector of members each. Once asked to stop, it leaves the rest.
template <class Visit>
HWY_INLINE void for_each_block(const CellGrid& grid, IndexRange rest, const std::stop_token& stop,
                               const Visit& visit) {
    while (rest.size() > 0) {
        const std::uint32_t row = grid.row_of(rest.begin);
        const std::uint32_t row_end = std::min(rest.end, grid.end_of(row));
        for (std::uint32_t first = rest.begin; first < row_end; first += lanes) {
            if (stop.stop_requested()) return;
            visit(grid.block_of({first, std::min(first + lanes, row_end)}, row));
        }
        rest.begin = row_end;
    }
}

/// Once each, in ascending order, the block's own members included.
template <class Visit>
HWY_INLINE void for_each_candidate(const Block& block, const Visit& visit) {
    for (const IndexRange others : block.candidates()) {
        for (std::uint32_t other = others.begin; other != others.end; ++other) visit(other);
    }
}

/// Whether offsets from a block need more than a subtraction.
HWY_INLINE bool needs_care(const Particles& sorted, const Block& block, Topology topology) {
    return sorted.has_residues() || (topology.period && block.at_seam);
}

/// Where a block's members stand. With `Careful` false, seams and residues are left out.
template <bool Careful>
class BlockPositions {
public:
    HWY_INLINE BlockPositions(const Particles& sorted, const Block& block, Topology topology)
        : own_(load(sorted.positions, block.members.begin)),
          period_(all(topology.period.value_or(Vec2{}))),
          others_(sorted),
          across_seam_(topology.period && block.at_seam),
          has_residues_(Careful && sorted.has_residues()) {
        if (!has_residues_) return;
        own_residue_ = load(sorted.residues, block.members.begin);
        period_residue_ = all(topology.period.value_or(Vec2{}) - first_lane(period_));
    }

    /// On a torus, the short way round.
    HWY_INLINE Vectors offset_to(std::size_t other) const {
        const Vectors there = broadcast(others_.positions, other);
        if (!Careful || !has_residues_)
            return Careful && across_seam_ ? nearest_image(there - own_, period_) : there - own_;
        const Vectors fine = broadcast(others_.residues, other) - own_residue_;
        if (!across_seam_) return there - own_ + fine;
        return Vectors{across(own_.x, there.x, period_.x, period_residue_.x),
                       across(own_.y, there.y, period_.y, period_residue_.y)} +
               fine;
    }

private:
    /// The period comes off the larger place first, which is exact.
    static HWY_INLINE Floats across(Floats from, Floats to, Floats period, Floats residue) {
        const Mask back = to - from > period * all(0.5F);
        const Mask forth = from - to > period * all(0.5F);
        return (to - hn::IfThenElseZero(back, period)) -
               (from - hn::IfThenElseZero(forth, period)) +
               (hn::IfThenElseZero(forth, residue) - hn::IfThenElseZero(back, residue));
    }

    Vectors own_;
    Vectors own_residue_;
    Vectors period_;
    Vectors period_residue_;
    const Particles& others_;
    bool across_seam_;
    bool has_residues_;
};

/// Writes the places that a vector of particles reach by a stride each. `next` is shaped like
/// `now`.
HWY_INLINE void take_strides(const Particles& now, std::uint32_t first, Vectors stride,
                             const Topology& topology, Particles& next) {
    const Vectors from = load(now.positions, first);
    if (!now.has_residues()) {
        store(topology.period ? wrapped(from + stride, all(*topology.period)) : from + stride,
              next.positions, first);
        return;
    }
    // Kahan's summation: what this stride loses to rounding is owed to the next.
    const Vectors owed = load(now.residues, first) + stride;
    const Vectors to = from + owed;
    store(to, next.positions, first);
    store(owed - (to - from), next.residues, first);
    if (!topology.period) return;
    const Vectors room = all(*topology.period) - to;
    const Mask at_seam = hn::Min(hn::Min(to.x, to.y), hn::Min(room.x, room.y)) <= zeros();
    for_each_lane(
        hn::And(at_seam, hn::FirstN(floats, now.size() - first)), [&](std::uint32_t lane) {
            next.set_position(first + lane, topology.at_home(next.position_at(first + lane)));
        });
}

/// A vector for each member of a chunk. A block stores whole lanes, and the next overwrites those
/// that were beyond it.
struct ChunkVectors {
    alignas(64) std::array<float, chunk_size + max_lanes> x;
    alignas(64) std::array<float, chunk_size + max_lanes> y;

    void add(std::uint32_t slot, float x_term, float y_term) {
        x[slot] += x_term;
        y[slot] += y_term;
    }
};

/// Writes no more lanes than the block has members, at their places.
HWY_INLINE void store_members(Floats values, const Block& block, std::span<float> to) {
    std::array<float, lanes> spilled{};
    store(values, spilled.data());
    std::copy_n(spilled.begin(), std::min(block.members.size(), lanes),
                to.begin() + block.members.begin);
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
