#include "space/grid_layout.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/grid_locate.cpp"
#include <hwy/foreach_target.h>

#include "compute/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

// Cell numbers are worked out in double precision: far from the origin, a float's rounding could
// put two neighbours two cells apart.
using DoubleTag = hn::CappedTag<double, max_lanes>;
using Doubles = hn::Vec<DoubleTag>;
constexpr DoubleTag doubles;

HWY_INLINE Doubles widened(const float* from) {
    return hn::PromoteTo(doubles, hn::LoadU(hn::Rebind<float, DoubleTag>(), from));
}

struct AxisLocator {
    Doubles per_slice_size;
    Doubles first_slice;
    Doubles slices;
    Doubles per_slices;
    bool wraps;

    HWY_INLINE explicit AxisLocator(const GridAxis& axis)
        : per_slice_size(hn::Set(doubles, 1 / axis.cell_size * axis.slices_per_cell)),
          first_slice(hn::Set(doubles, axis.first_cell * axis.slices_per_cell)),
          slices(hn::Set(doubles, axis.slices())),
          per_slices(hn::Set(doubles, 1.0 / axis.slices())),
          wraps(axis.wraps) {}

    HWY_INLINE Doubles operator()(Doubles place) const {
        Doubles slice = hn::Floor(place * per_slice_size) - first_slice;
        if (wraps) slice = slice - slices * hn::Floor((slice + hn::Set(doubles, 0.5)) * per_slices);
        // Only padding, and points too far out to have any neighbour, need the clamp.
        return hn::Clamp(slice, hn::Zero(doubles), slices - hn::Set(doubles, 1));
    }
};

IndexRange locate_kernel(const GridLayout& layout, const Points& points, const Points* residues,
                         IndexRange range, std::uint32_t* slices) {
    const AxisLocator column_of(layout.x);
    const AxisLocator row_of(layout.y);
    const hn::Rebind<std::int32_t, DoubleTag> integers;
    const hn::Rebind<std::uint32_t, DoubleTag> naturals;
    constexpr auto stride = static_cast<std::uint32_t>(hn::MaxLanes(doubles));
    const float* const x = points.x.data();
    const float* const y = points.y.data();
    for (std::uint32_t first = range.begin; first < range.end; first += stride) {
        Doubles across = widened(x + first);
        Doubles up = widened(y + first);
        if (residues != nullptr) {
            across = across + widened(&residues->x[first]);
            up = up + widened(&residues->y[first]);
        }
        const Doubles slice = row_of(up) * column_of.slices + column_of(across);
        hn::StoreU(hn::BitCast(naturals, hn::DemoteTo(integers, slice)), naturals, slices + first);
    }

    std::uint32_t lowest = slices[range.begin];
    std::uint32_t highest = lowest;
    for (std::size_t index = range.begin; index < range.end; ++index) {
        lowest = std::min(lowest, slices[index]);
        highest = std::max(highest, slices[index]);
    }
    return {lowest, highest + 1};
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(locate_kernel);

IndexRange GridLayout::locate(const Points& points, const Points* residues, IndexRange range,
                              std::span<std::uint32_t> slices) const {
    return HWY_DYNAMIC_DISPATCH(locate_kernel)(*this, points, residues, range, slices.data());
}

}  // namespace throng
#endif
