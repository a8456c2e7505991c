#pragma once

#include "model/metric_table.hpp"
#include "models/kuramoto/engine.hpp"

// What the lab measures, draws and explains of the oscillators.

namespace throng::kuramoto {

const MetricTable<const Engine>& metric_table();

const AilmentTable<const Engine>& ailment_table();

/// Where the oscillators are drawn, about one unit apart. It has no effect on them.
Points places_of(const Engine& engine);

enum class ColourBy : std::uint8_t { Glow, Phase, Frequency, Locked };

struct Look {
    ColourBy colour_by = ColourBy::Glow;
    bool phase_circle = true;
    bool rotating_frame = false;
};

const SettingTable<Look>& look_table();

Frame draw(const Engine& engine, const Points& places, const Look& look);

/// The oscillator must exist.
Explanation explain(const Engine& engine, const Points& places, std::uint32_t id, Frame& frame);

}  // namespace throng::kuramoto
