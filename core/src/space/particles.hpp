#pragma once

#include "math/hasher.hpp"
#include "space/cell_grid.hpp"

namespace throng {

/// Below this many particles, starting threads costs more than a pass over their neighbours.
inline constexpr std::uint32_t threaded_neighbours_size = 2048;

/// Where particles move, and how finely they must be placed.
struct Domain {
    /// No neighbour is further off than this.
    double radius = 1;
    Topology topology;
    /// The shortest length that matters, such as a stride.
    double detail = 1;
    /// With no edges, nothing ties the origin down.
    bool is_open = false;

    /// Out to here, a float is rounded by under a thousandth of `detail`.
    double float_range() const { return 0x1p14 * detail; }
};

/// Moving points, in whatever order the last sort left them.
///
/// A place is `origin` + position + residue. The origin follows a crowd that travels together, and
/// only one that is too wide for floats pays for residues.
struct Particles {
    Vec2 origin;
    Points positions;
    /// What rounding has left out of each position; or else empty.
    Points residues;
    Points velocities;
    std::vector<std::uint32_t> ids;
    /// After a sort: the most by which residues can change the distance between two positions.
    double rounding = 0;

    std::uint32_t size() const { return positions.size(); }
    void resize(std::uint32_t count);
    /// Makes room for the others' next positions and velocities, from the same origin.
    void shape_like(const Particles& others);
    std::size_t bytes() const;

    bool has_residues() const { return residues.size() > 0; }
    Vec2 position_at(std::uint32_t place) const {
        return origin + positions[place] + (has_residues() ? residues[place] : Vec2{});
    }
    Vec2 velocity_at(std::uint32_t place) const { return velocities[place]; }
    void set_position(std::uint32_t place, Vec2 position);
    /// The same, but takes on residues if the position needs them.
    void put(std::uint32_t place, Vec2 position, const Domain& domain);
    Rect bounds() const;

    /// Takes time in proportion to their number.
    std::uint32_t place_of(std::size_t id) const {
        return static_cast<std::uint32_t>(std::ranges::find(ids, id) - ids.begin());
    }
    /// Every place, in order of the id there.
    std::vector<std::uint32_t> places_by_id() const;
    /// In order of id.
    Hasher hashed() const;

    /// Becomes a copy of the others in cell order, and builds the grid that finds their neighbours.
    void sort_from(const Particles& unsorted, CellGrid& grid, const Domain& domain);
};

}  // namespace throng
