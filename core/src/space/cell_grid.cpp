#include "space/cell_grid.hpp"

#include <throng/execution.hpp>

#include <algorithm>

namespace throng {
namespace {

bool overlap(IndexRange a, IndexRange b) {
    return a.begin < b.end && b.begin < a.end;
}

/// A run of cells with one more at each end. Wrapping can cut it in two; the lower piece is first.
struct Widened {
    std::array<IndexRange, 2> pieces;
    bool at_seam = false;

    Widened(IndexRange run, const GridAxis& axis) {
        const bool at_start = run.begin == 0;
        const bool at_end = run.end == axis.cells;
        const IndexRange inner{at_start ? 0 : run.begin - 1, at_end ? run.end : run.end + 1};
        at_seam = axis.wraps && (at_start || at_end);
        if (!at_seam || inner.size() == axis.cells) {
            pieces = {inner, {}};
        } else if (at_start) {
            pieces = {inner, {axis.cells - 1, axis.cells}};
        } else {
            pieces = {IndexRange{0, 1}, inner};
        }
    }
};

}  // namespace

void CellGrid::build(const Points& points, Rect bounds, double radius, Topology topology) {
    const std::uint32_t count = points.size();
    const Threads threads = threads_from(count, threaded_size);
    layout_ = GridLayout::fit(bounds, count, radius, topology);
    cell_of_point_.resize(count + max_lanes);
    cells_of_chunk_.resize(chunk_count(count));
    order_.resize(count);
    cell_start_.reserve(GridLayout::cell_budget(count) + 1);
    cell_start_.resize(layout_.cell_count() + 1);

    for_each_part(chunk_count(count), threads, [&](std::uint32_t chunk) {
        cells_of_chunk_[chunk] = layout_.locate(points, chunk_range(chunk, count), cell_of_point_);
    });

    const std::uint32_t bands = threads == Threads::All ? thread_count() : 1;
    divide_into_bands(bands);
    for_each_part(bands, threads, [&](std::uint32_t band) { count_band(bands_[band]); });
    std::uint32_t placed = 0;
    for (Band& band : bands_) {
        band.first_place = placed;
        placed += band.population;
    }
    for_each_part(bands, threads, [&](std::uint32_t band) { place_band(bands_[band]); });
    cell_start_.back() = count;
}

/// The points are nearly in order already, so evenly spaced ones divide the work evenly.
void CellGrid::divide_into_bands(std::uint32_t count) {
    bands_.resize(count);
    std::uint32_t begin = 0;
    for (std::uint32_t band = 0; band < count; ++band) {
        const std::uint32_t end =
            band + 1 == count ? layout_.cell_count()
                              : std::max(begin, cell_of_point_[order_.size() * (band + 1) / count]);
        bands_[band] = {.cells = {begin, end}};
        begin = end;
    }
}

void CellGrid::count_band(Band& band) {
    const auto count = static_cast<std::uint32_t>(order_.size());
    const IndexRange cells = band.cells;
    std::fill_n(cell_start_.begin() + cells.begin, cells.size(), 0);
    std::uint32_t population = 0;
    for (std::uint32_t chunk = 0; chunk < cells_of_chunk_.size(); ++chunk) {
        if (!overlap(cells_of_chunk_[chunk], cells)) continue;
        const IndexRange points = chunk_range(chunk, count);
        for (std::uint32_t point = points.begin; point < points.end; ++point) {
            const std::uint32_t cell = cell_of_point_[point];
            if (cell - cells.begin >= cells.size()) continue;
            ++cell_start_[cell];
            ++population;
        }
    }
    band.population = population;
}

/// Turns each cell's count into its end, then fills it backwards, which leaves its start.
void CellGrid::place_band(const Band& band) {
    const auto count = static_cast<std::uint32_t>(order_.size());
    const IndexRange cells = band.cells;
    std::uint32_t end = band.first_place;
    for (std::uint32_t cell = cells.begin; cell < cells.end; ++cell) {
        end += cell_start_[cell];
        cell_start_[cell] = end;
    }
    for (auto chunk = static_cast<std::uint32_t>(cells_of_chunk_.size()); chunk-- > 0;) {
        if (!overlap(cells_of_chunk_[chunk], cells)) continue;
        const IndexRange points = chunk_range(chunk, count);
        for (std::uint32_t point = points.end; point-- > points.begin;) {
            const std::uint32_t cell = cell_of_point_[point];
            if (cell - cells.begin < cells.size()) order_[--cell_start_[cell]] = point;
        }
    }
}

Block CellGrid::surroundings(std::uint32_t row, IndexRange columns) const {
    const Widened near_rows({row, row + 1}, layout_.y);
    const Widened near_columns(columns, layout_.x);
    Block block{.at_seam = near_rows.at_seam || near_columns.at_seam};
    for (const IndexRange rows : near_rows.pieces) {
        for (std::uint32_t near_row = rows.begin; near_row < rows.end; ++near_row) {
            const std::uint32_t* const starts = &cell_start_[std::size_t{near_row} * layout_.x.cells];
            for (const IndexRange piece : near_columns.pieces) {
                if (piece.size() == 0) continue;
                block.ranges[block.range_count++] = {starts[piece.begin], starts[piece.end]};
            }
        }
    }
    return block;
}

// A block may span a gap in its row. That adds candidates from the rows beside it, but blocks do
// not overlap, so each point is added to three blocks at most.
Block CellGrid::first_block(IndexRange range, std::uint32_t width) const {
    const std::uint32_t columns = layout_.x.cells;
    const std::uint32_t first_cell = cell_of_point_[order_[range.begin]];
    const std::uint32_t row = first_cell / columns;
    const std::uint32_t row_cell = row * columns;
    const std::uint32_t end =
        std::min({range.begin + width, range.end, cell_start_[row_cell + columns]});
    const std::uint32_t last_cell = cell_of_point_[order_[end - 1]];

    Block block = surroundings(row, {first_cell - row_cell, last_cell - row_cell + 1});
    block.members = {range.begin, end};
    return block;
}

std::uint64_t CellGrid::adjacent_pairs() const {
    std::uint64_t pairs = 0;
    for (std::uint32_t cell = 0; cell < layout_.cell_count(); ++cell) {
        const std::uint64_t population = cell_start_[cell + 1] - cell_start_[cell];
        if (population == 0) continue;
        const std::uint32_t column = cell % layout_.x.cells;
        const Block around = surroundings(cell / layout_.x.cells, {column, column + 1});
        for (const IndexRange others : around.candidates()) pairs += population * others.size();
    }
    return pairs - order_.size();
}

}  // namespace throng
