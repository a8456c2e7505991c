#pragma once

#include "space/points.hpp"
#include "space/torus.hpp"

#include <span>
#include <stop_token>

namespace throng {

/// Completes a search for each point's nearest other that has so far covered `radius`: every entry
/// of `distances` above that is replaced by the true distance. There must be two points or more.
/// Returns false if asked to stop.
bool find_distant_nearest(const Points& points, Topology topology, double radius,
                          std::span<float> distances, const std::stop_token& stop);

}  // namespace throng
