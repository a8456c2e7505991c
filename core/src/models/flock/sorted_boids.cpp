#include "models/flock/sorted_boids.hpp"

#include "models/flock/parameters.hpp"

#include <algorithm>

namespace throng::flock {

double reach(const FlockParameters& parameters) {
    return std::max({parameters.perception_radius * (1 + parameters.variation),
                     parameters.separation_radius, double{same_spot}});
}

Domain domain_of(const FlockParameters& parameters) {
    const double stride = parameters.max_speed * parameters.time_step;
    return {reach(parameters), sight_topology(parameters), stride > 0 ? stride : reach(parameters),
            parameters.boundary == Boundary::Open};
}

}  // namespace throng::flock
