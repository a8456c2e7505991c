#pragma once

#include "model/metric_table.hpp"
#include "model/setting_table.hpp"
#include "model/trails.hpp"
#include "models/flock/census.hpp"
#include "models/flock/engine.hpp"

// What the lab measures, draws and explains of the flock.

namespace throng::flock {

/// Boids from anywhere, with the passes over them that several metrics share.
struct Observation {
    const Boids& boids;
    /// The same boids.
    const SortedBoids& sorted;
    const Conditions& conditions;
    std::vector<Vehicle> predators;
    std::stop_token stop;
    Census census{sorted, conditions, stop};

    static Observation of(const Engine& engine, const std::stop_token& stop = {}) {
        return {engine.boids(), engine.sorted(), engine.conditions(), engine.predators(), stop};
    }
    std::uint32_t size() const { return boids.size(); }
};

/// The doctor also tries what the engine would do next.
struct Examination : Observation {
    const Engine& engine;
};

Reading mean_speed(Observation& flock);
Reading nearest_distance(Observation& flock);
Reading touching(Observation& flock);
Reading mean_neighbours(Observation& flock);

const MetricTable<Observation>& metric_table();

const AilmentTable<Examination>& ailment_table();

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
