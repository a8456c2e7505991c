#include "space/nearest.hpp"

#include "space/cell_grid.hpp"

#include <algorithm>
#include <limits>

namespace throng {

// Each round searches three times as far. The points still without an answer are a radius apart
// from each other, so few share a cell, and a round costs time in proportion to the count.
bool find_distant_nearest(const Points& points, Topology topology, double radius,
                          std::span<float> distances, const std::stop_token& stop) {
    CellGrid grid;
    while (std::ranges::max(distances) > radius) {
        const double searched = radius;
        radius *= 3;
        grid.build(points, bounds_of(points), radius, topology);
        const auto order = grid.order();
        for (std::uint32_t place = 0; place < points.size(); ++place) {
            const std::uint32_t self = order[place];
            if (distances[self] <= searched) continue;
            if (stop.stop_requested()) return false;

            double nearest_squared = std::numeric_limits<double>::infinity();
            const Block block = grid.block_of(place);
            for (const IndexRange others : block.candidates()) {
                for (std::uint32_t other = others.begin; other < others.end; ++other) {
                    if (other == place) continue;
                    const Vec2 offset = topology.offset(points[self], points[order[other]]);
                    nearest_squared = std::min(nearest_squared, dot(offset, offset));
                }
            }
            distances[self] = static_cast<float>(std::sqrt(nearest_squared));
        }
    }
    return true;
}

}  // namespace throng
