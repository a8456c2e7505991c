#pragma once

#include "drawing/frame.hpp"
#include "math/trig.hpp"
#include "text/numbers.hpp"

// Colourings that more than one model has.
namespace throng {

inline Legend colour_by_heading(std::span<Glyph> glyphs) {
    for (Glyph& glyph : glyphs)
        glyph.tone = static_cast<float>(positive_turns_of(glyph.heading.point()));
    return {.title = "Heading",
            .map = ColourMap::Cyclic,
            .marks = {{0, "→"}, {0.25, "↑"}, {0.5, "←"}, {0.75, "↓"}, {1, "→"}}};
}

inline Legend speed_legend(double top, const std::string& unit) {
    return {.title = "Speed",
            .unit = unit,
            .marks = {{0, "0"}, {0.5, rounded(top / 2)}, {1, rounded(top)}}};
}

/// For tones that are fractions of a turn.
inline Legend phase_legend() {
    return {.title = "Phase", .map = ColourMap::Cyclic, .marks = {{0, "0"}, {0.5, "π"}, {1, "2π"}}};
}

/// For tones that are a share of `full`, which may be passed.
inline Legend neighbours_legend(double full) {
    return {.title = "Neighbours",
            .marks = {{0, "0"}, {0.5, rounded(full / 2)}, {1, rounded(full) + '+'}}};
}

}  // namespace throng
