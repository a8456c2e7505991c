#pragma once

#include "models/flock/boids.hpp"
#include "space/cell_grid.hpp"

namespace throng::flock {

/// A copy of the boids in cell order, with the grid that finds their neighbours.
struct SortedBoids {
    CellGrid grid;
    Boids boids;
};

/// No rule looks further than this.
double reach(const FlockParameters& parameters);

Domain domain_of(const FlockParameters& parameters);

}  // namespace throng::flock
