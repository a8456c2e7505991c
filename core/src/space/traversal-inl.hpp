// The walk over every point's neighbourhood: a block of points in the lanes, and each of the
// block's candidates broadcast in turn.

#if defined(THRONG_TRAVERSAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_TRAVERSAL_INL
#undef THRONG_TRAVERSAL_INL
#else
#define THRONG_TRAVERSAL_INL
#endif

#include "space/cell_grid.hpp"
#include "space/torus-inl.hpp"

#include <stop_token>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// In order, with up to `Width` members each. Once asked to stop, it leaves the rest.
template <std::uint32_t Width = lanes, class Visit>
HWY_INLINE void for_each_block(const CellGrid& grid, IndexRange rest, const std::stop_token& stop,
                               const Visit& visit) {
    while (rest.size() > 0) {
        const std::uint32_t row = grid.row_of(rest.begin);
        const std::uint32_t row_end = std::min(rest.end, grid.end_of(row));
        for (std::uint32_t first = rest.begin; first < row_end; first += Width) {
            if (stop.stop_requested()) return;
            visit(grid.block_of({first, std::min(first + Width, row_end)}, row));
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

/// Where a block's members stand. With `MayWrap` false, the test for a seam is left out.
template <bool MayWrap>
class Standpoints {
public:
    HWY_INLINE Standpoints(const Points& sorted, const Block& block, Topology topology)
        : own_(load(sorted, block.members.begin)),
          period_(all(topology.period.value_or(Vec2{}))),
          others_(sorted),
          across_seam_(topology.period && block.at_seam) {}

    /// On a torus, the short way round.
    HWY_INLINE Vectors offset_to(std::size_t other) const {
        const Vectors offset = broadcast(others_, other) - own_;
        return MayWrap && across_seam_ ? nearest_image(offset, period_) : offset;
    }

private:
    Vectors own_;
    Vectors period_;
    const Points& others_;
    bool across_seam_;
};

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
    std::copy_n(spilled.begin(), block.members.size(), to.begin() + block.members.begin);
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
