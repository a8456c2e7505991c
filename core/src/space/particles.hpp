#pragma once

#include "math/hasher.hpp"
#include "space/cell_grid.hpp"

namespace throng {

/// Below this many particles, starting threads costs more than a pass over their neighbours.
inline constexpr std::uint32_t threaded_neighbours_size = 2048;

/// Moving points, in whatever order the last sort left them.
struct Particles {
    Points positions;
    Points velocities;
    std::vector<std::uint32_t> ids;

    std::uint32_t size() const { return positions.size(); }
    void resize(std::uint32_t count) {
        positions.resize(count);
        velocities.resize(count);
        ids.resize(count);
    }

    /// Takes time in proportion to their number.
    std::uint32_t place_of(std::size_t id) const {
        return static_cast<std::uint32_t>(std::ranges::find(ids, id) - ids.begin());
    }
    /// Every place, in order of the id there.
    std::vector<std::uint32_t> places_by_id() const;
    /// In order of id.
    Hasher hashed() const;

    /// Becomes a copy of the others in cell order, and builds the grid that finds their neighbours.
    void sort_from(const Particles& unsorted, CellGrid& grid, double radius, Topology topology);
};

}  // namespace throng
