#pragma once

#include "model/metric_table.hpp"
#include "model/trails.hpp"
#include "models/vicsek/engine.hpp"

// What the lab measures, draws and explains of the particles.

namespace throng::vicsek {

struct Observation {
    const Engine& engine;
    std::stop_token stop;
};

const MetricTable<const Observation>& metric_table();

struct Look {
    enum class ColourBy : std::uint8_t { Heading, Neighbours };

    ColourBy colour_by = ColourBy::Heading;
    double trail_length = 0.2;
    Shape glyph = Shape::Triangle;
    double glyph_size = 0.2;
};

const SettingTable<Look>& look_table();
Frame draw(const Engine& engine, const Look& look, const Trails& trails);
Explanation explain(const Engine& engine, AgentId id, Frame& frame);

}  // namespace throng::vicsek
