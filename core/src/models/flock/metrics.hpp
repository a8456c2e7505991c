#pragma once

#include "model/metric_table.hpp"
#include "models/flock/census.hpp"

namespace throng::flock {

/// One state of a flock, with the passes over it that several metrics share.
struct Observation {
    const Engine& engine;
    Census census;
};

Reading mean_speed(Observation& flock);
Reading nearest_distance(Observation& flock);
Reading touching(Observation& flock);
Reading mean_neighbours(Observation& flock);

const MetricTable<Observation>& metric_table();

}  // namespace throng::flock
