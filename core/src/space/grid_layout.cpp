#include "space/grid_layout.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

/// A distance that rounds down to the radius must still be less than a cell.
constexpr double cell_slack = 1 + 1.0 / 1024;
/// Across the seam of a torus, distances are rounded at the scale of its period.
constexpr double seam_rounding = 0x1p-22;

constexpr std::uint32_t most_slices_per_cell = 4;

/// The cells that one axis would have, were there no budget.
struct WantedCells {
    double cell_size;
    double first_cell;
    double cells;
    std::optional<double> period;

    GridAxis cut_to(double allowed) const {
        if (cells <= allowed) {
            return {cell_size, first_cell, static_cast<std::uint32_t>(cells), period.has_value()};
        }
        // The seam of a torus must fall between two folds.
        const double size = period ? *period / (allowed * std::floor(cells / allowed)) : cell_size;
        return {size, 0, static_cast<std::uint32_t>(allowed), true};
    }
};

WantedCells wanted_on_line(double low, double high, double radius) {
    const double size = radius * cell_slack;
    // The same arithmetic as in `locate`, so that the outermost points fall inside.
    const double first = std::floor(low * (1 / size));
    return {size, first, std::floor(high * (1 / size)) - first + 1, std::nullopt};
}

WantedCells wanted_on_circle(double period, double radius) {
    const double least_size = radius * cell_slack + period * seam_rounding;
    const double cells = std::max(1.0, std::floor(period / least_size));
    return {period / cells, 0, cells, period};
}

}  // namespace

GridLayout GridLayout::fit(Rect bounds, std::uint32_t count, double radius, Topology topology) {
    const WantedCells x = topology.period ? wanted_on_circle(topology.period->x, radius)
                                          : wanted_on_line(bounds.low.x, bounds.high.x, radius);
    const WantedCells y = topology.period ? wanted_on_circle(topology.period->y, radius)
                                          : wanted_on_line(bounds.low.y, bounds.high.y, radius);

    // Each axis may have the side of a square, and whatever the other leaves unused.
    const double budget = slice_budget(count);
    const double side = std::floor(std::sqrt(budget));
    const GridAxis columns = x.cut_to(std::floor(budget / std::min(y.cells, side)));
    GridLayout layout{columns, y.cut_to(std::floor(budget / columns.cells))};
    // A power of two, so that slices divide their cells exactly.
    while (layout.x.slices_per_cell < most_slices_per_cell && 2 * layout.slice_count() <= budget) {
        layout.x.slices_per_cell *= 2;
    }
    return layout;
}

}  // namespace throng
