#include "measure/crowding.hpp"

#include "math/mean.hpp"
#include "math/trig.hpp"

#include <throng/spatial_index.hpp>

#include <algorithm>
#include <cmath>

namespace throng::measure {
namespace {

/// Metres ahead and behind.
constexpr double lane_length = 2.5;

SpatialIndex index_of_bodies(std::span<const Body> bodies, double cell_size) {
    std::vector<Vec2> positions(bodies.size());
    std::ranges::transform(bodies, positions.begin(), &Body::position);
    return SpatialIndex::grid(positions, cell_size);
}

}  // namespace

double max_overlap(std::span<const Body> bodies) {
    const SpatialIndex index = index_of_bodies(
        bodies, 2 * mean_over(bodies, [](const Body& body) { return body.radius; }).value_or(1));
    double most = 0;
    // The larger of a pair finds the smaller.
    for (std::size_t place = 0; place < bodies.size() && most < 2; ++place) {
        index.for_each_neighbour(place, 2 * bodies[place].radius, [&](Neighbour other) {
            const double touching = bodies[place].radius + bodies[other.index].radius;
            most = std::max(most, 2 * (1 - std::sqrt(other.distance_squared) / touching));
        });
    }
    return most;
}

double wall_overlap(std::span<const Body> bodies, const Walls& walls) {
    double most = 0;
    for (const Body& body : bodies) {
        const double gap = walls.distance_from(body.position, body.radius) / body.radius;
        most = std::max(most, walls.is_free(body.position) ? 1 - gap : 1 + gap);
    }
    return most;
}

std::optional<double> lane_order(std::span<const Body> bodies) {
    const bool has_groups = std::ranges::any_of(
        bodies, [&](const Body& body) { return body.group != bodies.front().group; });
    const SpatialIndex index = index_of_bodies(bodies, lane_length);
    double sum = 0;
    double counted = 0;
    for (std::size_t place = 0; place < bodies.size(); ++place) {
        const Body& body = bodies[place];
        const Vec2 ahead = body.desire == Vec2{} ? Vec2{1, 0} : unit(body.desire);
        double balance = 0;
        double in_lane = 0;
        index.for_each_neighbour(place, lane_length + body.radius, [&](Neighbour found) {
            const Body& other = bodies[found.index];
            const Vec2 offset = other.position - body.position;
            if (std::abs(cross(ahead, offset)) > body.radius ||
                std::abs(dot(ahead, offset)) > lane_length)
                return;
            const bool same =
                has_groups ? other.group == body.group : dot(other.desire, body.desire) >= 0;
            balance += same ? 1 : -1;
            ++in_lane;
        });
        if (in_lane == 0) continue;
        sum += (balance / in_lane) * (balance / in_lane);
        ++counted;
    }
    return counted > 0 ? std::optional(sum / counted) : std::nullopt;
}

}  // namespace throng::measure
