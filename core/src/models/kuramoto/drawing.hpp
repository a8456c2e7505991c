#pragma once

#include "drawing/frame.hpp"
#include "model/setting_table.hpp"
#include "models/kuramoto/engine.hpp"

namespace throng::kuramoto {

/// Where the oscillators are drawn, about one unit apart. It has no effect on them.
Points places_of(const Engine& engine);

enum class ColourBy : std::uint8_t { Glow, Phase, Frequency };

struct Look {
    ColourBy colour_by = ColourBy::Glow;
    bool phase_circle = true;
    bool rotating_frame = false;
};

const SettingTable<Look>& look_table();

Frame draw(const Engine& engine, const Points& places, const Look& look);

}  // namespace throng::kuramoto
