#pragma once

#include "typeset/formula.hpp"

#include <throng/vec2.hpp>

namespace throng::tex {

/// Set type, ready to draw. Lengths are in ems of the text round it, from the left end of its
/// baseline, and y is upwards.
struct Box {
    struct Letters {
        std::string text;
        Face face = Face::Upright;
        Vec2 origin;
        /// Across and up, which differ for a bracket that has grown.
        Vec2 scale{1, 1};
    };

    /// A line with round ends and joins. Two points on one spot make a dot.
    struct Stroke {
        std::vector<Vec2> points;
        double thickness = 0;
    };

    /// Takes in another's ink, and grows to hold it.
    void put(Box other, Vec2 at);
    void append(Box other) { put(std::move(other), {width, 0}); }
    void draw(Stroke stroke);

    double width = 0;
    double height = 0;
    double depth = 0;
    /// How far its last letter leans out beyond its width.
    double italic_correction = 0;
    std::vector<Letters> letters;
    std::vector<Stroke> strokes;
};

}  // namespace throng::tex
