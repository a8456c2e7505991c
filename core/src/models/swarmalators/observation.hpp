#pragma once

#include "model/metric_table.hpp"
#include "model/trails.hpp"
#include "models/swarmalators/engine.hpp"

// What the lab measures, draws and explains of the swarm.

namespace throng::swarmalators {

/// Of a swarm that is not empty.
struct Observation {
    const Engine& engine;
    const Rates& rates;
};

const MetricTable<const Observation>& metric_table();

struct Look {
    double trail_length = 3;
    bool phase_map = true;
};

const SettingTable<Look>& look_table();
Frame draw(const Engine& engine, const Look& look, const Trails& trails);
Explanation explain(const Engine& engine, AgentId id, Frame& frame);

}  // namespace throng::swarmalators
