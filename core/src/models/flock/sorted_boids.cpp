#include "models/flock/sorted_boids.hpp"

#include "models/flock/parameters.hpp"

#include <algorithm>

namespace throng::flock {

double reach(const FlockParameters& parameters) {
    return std::max({parameters.perception_radius * (1 + parameters.variation),
                     parameters.separation_radius, double{same_spot}});
}

void SortedBoids::sort(const Boids& unsorted, const FlockParameters& parameters) {
    boids.sort_from(unsorted, grid, reach(parameters), sight_topology(parameters));
}

}  // namespace throng::flock
