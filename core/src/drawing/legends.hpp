#pragma once

#include "drawing/frame.hpp"
#include "math/trig.hpp"
#include "text/numbers.hpp"

// Colourings that more than one model has.
namespace throng {

inline Legend colour_by_heading(std::span<Glyph> glyphs) {
    for (Glyph& glyph : glyphs) {
        const double turns = turns_of(glyph.heading.point());
        glyph.tone = static_cast<float>(turns < 0 ? turns + 1 : turns);
    }
    return {.title = "Heading",
            .map = ColourMap::Cyclic,
            .marks = {{0, "→"}, {0.25, "↑"}, {0.5, "←"}, {0.75, "↓"}, {1, "→"}}};
}

inline Legend speed_legend(double top, std::string_view unit) {
    return {.title = "Speed",
            .unit = unit,
            .marks = {{0, "0"}, {0.5, rounded(top / 2)}, {1, rounded(top)}}};
}

}  // namespace throng
