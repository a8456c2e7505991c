#pragma once

#include "base/function_ref.hpp"
#include "models/flock/sorted_boids.hpp"

#include <span>
#include <stop_token>

// Passes over the neighbours that measure the flock. Indices are places in the sorted order.
// Once asked to stop, they leave their results unfinished.

namespace throng::flock {

/// For each boid: how many neighbours it has, and how far off the nearest other is, in view or
/// not. A distance beyond `reach` means only that nobody is within reach.
void survey_neighbours(const SortedBoids& sorted, const Conditions& conditions,
                       std::span<float> counts, std::span<float> nearest,
                       const std::stop_token& stop);

/// Names each boid's group by its first member. A link joins two boids if either sees the other.
void survey_groups(const SortedBoids& sorted, const Conditions& conditions,
                   std::span<std::uint32_t> groups, const std::stop_token& stop);

using LinkVisitor = FunctionRef<void(std::uint32_t boid, std::uint32_t neighbour)>;
void for_each_link(const SortedBoids& sorted, const Conditions& conditions, LinkVisitor visit);

}  // namespace throng::flock
