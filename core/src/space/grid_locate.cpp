#include "space/grid_layout.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/grid_locate.cpp"
#include <hwy/foreach_target.h>

#include "compute/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Cell numbers are worked out in double precision: far from the origin, a float's rounding could
// put two neighbours two cells apart.
using DoubleTag = hn::CappedTag<double, max_lanes>;
using Doubles = hn::Vec<DoubleTag>;
constexpr DoubleTag doubles;

struct AxisLocator {
    Doubles per_cell_size;
    Doubles first_cell;
    Doubles cells;
    Doubles per_cells;
    bool wraps;

    HWY_INLINE explicit AxisLocator(const GridAxis& axis)
        : per_cell_size(hn::Set(doubles, 1 / axis.cell_size)),
          first_cell(hn::Set(doubles, axis.first_cell)),
          cells(hn::Set(doubles, axis.cells)),
          per_cells(hn::Set(doubles, 1.0 / axis.cells)),
          wraps(axis.wraps) {}

    HWY_INLINE Doubles operator()(const float* places) const {
        const Doubles place =
            hn::PromoteTo(doubles, hn::LoadU(hn::Rebind<float, DoubleTag>(), places));
        Doubles cell = hn::Floor(place * per_cell_size) - first_cell;
        if (wraps) cell = cell - cells * hn::Floor((cell + hn::Set(doubles, 0.5)) * per_cells);
        // Only padding, and points too far out to have any neighbour, need the clamp.
        return hn::Clamp(cell, hn::Zero(doubles), cells - hn::Set(doubles, 1));
    }
};

IndexRange locate_kernel(const GridLayout& layout, const Points& points, IndexRange range,
                         std::uint32_t* cells) {
    const AxisLocator column_of(layout.x);
    const AxisLocator row_of(layout.y);
    const hn::Rebind<std::int32_t, DoubleTag> wholes;
    const hn::Rebind<std::uint32_t, DoubleTag> naturals;
    constexpr auto stride = static_cast<std::uint32_t>(hn::MaxLanes(doubles));
    const float* const x = points.x.data();
    const float* const y = points.y.data();
    for (std::uint32_t first = range.begin; first < range.end; first += stride) {
        const Doubles cell = row_of(y + first) * column_of.cells + column_of(x + first);
        hn::StoreU(hn::BitCast(naturals, hn::DemoteTo(wholes, cell)), naturals, cells + first);
    }

    std::uint32_t lowest = cells[range.begin];
    std::uint32_t highest = lowest;
    for (std::size_t index = range.begin; index < range.end; ++index) {
        lowest = std::min(lowest, cells[index]);
        highest = std::max(highest, cells[index]);
    }
    return {lowest, highest + 1};
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(locate_kernel);

IndexRange GridLayout::locate(const Points& points, IndexRange range,
                              std::span<std::uint32_t> cells) const {
    return HWY_DYNAMIC_DISPATCH(locate_kernel)(*this, points, range, cells.data());
}

}  // namespace throng
#endif
