#pragma once

#include "model/metric_table.hpp"
#include "model/trails.hpp"
#include "models/crowd/engine.hpp"

// What the lab measures, draws and explains of the crowd.

namespace throng::crowd {

const MetricTable<const Engine>& metric_table();

struct Patient {
    const Engine& engine;
    /// With the parameters and the scene as they are now.
    const Start& start;
};

const AilmentTable<const Patient>& ailment_table();

enum class ColourBy : std::uint8_t { Group, Heading, Speed };

struct Look {
    ColourBy colour_by = ColourBy::Group;
    double trail_length = 1.5;
    bool routes = false;
    bool goals = true;
};

const SettingTable<Look>& look_table();

/// The points that a walker means to pass, as far as it has planned.
Polyline way_ahead(const Engine& engine, const WalkerState& walker);

/// What the view shows of a crowd that starts like this.
Rect stage_for(const Engine& engine);

Frame draw(const Engine& engine, Rect stage, const Look& look, const Trails& trails);

Explanation explain(const Engine& engine, const WalkerState& walker, Frame& frame);

}  // namespace throng::crowd
