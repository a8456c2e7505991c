#pragma once

#include "models/flock/sorted_boids.hpp"

#include <span>
#include <stop_token>
#include <vector>

namespace throng::flock {

/// What can be learnt of one state by visiting neighbours. Each pass runs when first needed, and
/// its results are in the order of the sorted boids. Once asked to stop they are meaningless.
class Census {
public:
    Census(const SortedBoids& sorted, const Conditions& conditions, std::stop_token stop = {})
        : sorted_(sorted), conditions_(conditions), stop_(std::move(stop)) {}

    std::span<const float> neighbour_counts();
    /// To the nearest other boid, however far off. There must be two boids or more.
    std::span<const float> nearest_distances();

    /// Each boid's group: 0 for the largest, and so on down. Ties go to the group with the lowest
    /// id.
    std::span<const std::uint32_t> groups();
    std::span<const std::uint32_t> group_sizes();

private:
    void find_groups();

    const SortedBoids& sorted_;
    const Conditions& conditions_;
    std::stop_token stop_;
    std::vector<float> counts_;
    std::vector<float> nearest_;
    bool nearest_is_complete_ = false;
    std::vector<std::uint32_t> groups_;
    std::vector<std::uint32_t> group_sizes_;
};

}  // namespace throng::flock
