#pragma once

#include "drawing/trails.hpp"
#include "model/metric_table.hpp"
#include "model/setting_table.hpp"
#include "models/flock/census.hpp"

// What the lab measures, draws and explains of the flock.

namespace throng::flock {

/// One state of a flock, with the passes over it that several metrics share.
struct Observation {
    const Engine& engine;
    Census census;

    std::uint32_t size() const { return engine.boids().size(); }
};

Reading mean_speed(Observation& flock);
Reading nearest_distance(Observation& flock);
Reading touching(Observation& flock);
Reading mean_neighbours(Observation& flock);

const MetricTable<Observation>& metric_table();

const AilmentTable<Observation>& ailment_table();

enum class ColourBy : std::uint8_t { Neighbours, Heading, Speed, Group };

struct Look {
    ColourBy colour_by = ColourBy::Neighbours;
    double trail_length = 0.6;
    double trail_fade = 0;
    Shape glyph = Shape::Triangle;
    double glyph_size = 22;
    bool neighbour_lines = false;
    bool show_field = true;
};

const SettingTable<Look>& look_table();

Frame draw(const Engine& engine, const Look& look, const Trails& trails);

/// The boid must exist.
Explanation explain(const Engine& engine, std::uint32_t id, Frame& frame);

}  // namespace throng::flock
