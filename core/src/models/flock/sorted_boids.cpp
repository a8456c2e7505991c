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
        // One array at a time: ten at once evict each other from the first-level cache.
        const auto gather = [&](const auto& from, auto& to) {
            for (std::size_t place = chunk.begin; place < chunk.end; ++place)
                to[place] = from[order[place]];
        };
        gather(positions.x, boids.positions.x);
        gather(positions.y, boids.positions.y);
        gather(unsorted.velocities.x, boids.velocities.x);
        gather(unsorted.velocities.y, boids.velocities.y);
        gather(unsorted.ids, boids.ids);
    });
}

}  // namespace throng::flock
