#include "models/flock/sorted_boids.hpp"

#include "models/flock/parameters.hpp"

#include <algorithm>

namespace throng::flock {
namespace {

bool within_period(Rect bounds, Vec2 period) {
    const Vec2 rounded{static_cast<float>(period.x), static_cast<float>(period.y)};
    const Rect torus{{}, rounded};
    return torus.contains(bounds.low) && torus.contains(bounds.high);
}

}  // namespace

double reach(const FlockParameters& parameters) {
    return std::max({parameters.perception_radius * (1 + parameters.variation),
                     parameters.separation_radius, double{same_spot}});
}

void SortedBoids::sort(const Boids& unsorted, const FlockParameters& parameters) {
    const Topology topology = sight_topology(parameters);
    const Rect bounds = bounds_of(unsorted.positions);

    // Boids lie off the torus only at the start, or just after the arena has been changed.
    std::optional<Points> wrapped;
    if (topology.period && !within_period(bounds, *topology.period)) {
        wrap_onto(wrapped.emplace(unsorted.positions), *topology.period);
    }
    const Points& positions = wrapped ? *wrapped : unsorted.positions;

    grid.build(positions, bounds, reach(parameters), topology);
    boids.resize(unsorted.size());
    const auto order = grid.order();
    const Threads threads = threads_from(boids.size(), CellGrid::threaded_size);
    for_each_chunk(boids.size(), threads, [&](IndexRange chunk) {
        for (std::size_t place = chunk.begin; place < chunk.end; ++place) {
            const std::uint32_t from = order[place];
            boids.positions.x[place] = positions.x[from];
            boids.positions.y[place] = positions.y[from];
            boids.velocities.x[place] = unsorted.velocities.x[from];
            boids.velocities.y[place] = unsorted.velocities.y[from];
            boids.ids[place] = unsorted.ids[from];
        }
    });
}

}  // namespace throng::flock
