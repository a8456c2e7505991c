#pragma once

#include "base/function_ref.hpp"
#include "typeset/box.hpp"

namespace throng::tex {

/// Of some letters, in ems.
struct Extent {
    double advance = 0;
    /// How far their ink reaches above the baseline, below it, and beyond the advance.
    double height = 0;
    double depth = 0;
    double overhang = 0;
};

/// All that setting needs of a font. Any with the characters will do.
using Measure = FunctionRef<Extent(std::string_view text, Face face)>;

/// In pieces to be put side by side. A line may break between two of them, which is only ever at a
/// sign that is outside every bracket.
std::vector<Box> set_in_pieces(const Formula& formula, Style style, Measure measure);

}  // namespace throng::tex
