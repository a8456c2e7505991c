#pragma once

#include "run/plot.hpp"
#include "theme/theme.hpp"

namespace throng::ui {

inline QColor curve_colour(const Plot::Curve& curve, ColourMap colours, const Theme& theme) {
    if (curve.tone) return theme.colour_at(colours, *curve.tone);
    return curve.style == Plot::Style::Theory ? theme.text : theme.accent;
}

}  // namespace throng::ui
