#pragma once

#include "drawing/trails.hpp"
#include "model/setting_table.hpp"
#include "models/flock/engine.hpp"

namespace throng::flock {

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

}  // namespace throng::flock
