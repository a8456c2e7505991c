#pragma once

#include "drawing/frame.hpp"

#include <QColor>
#include <QObject>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::ui {

/// Every colour in the window.
struct Theme {
    bool is_dark = true;
    /// Behind the agents and the charts.
    QColor canvas;
    QColor panel;
    /// Headings and buttons.
    QColor raised;
    QColor border;
    QColor text;
    QColor muted_text;
    QColor accent;
    QColor on_accent;
    /// Events, theory and whatever else must stand apart from the accent.
    QColor highlight;
    QColor error;

    static const Theme& dark();
    static const Theme& light();

    /// For any ink but Toned and Keyed.
    QColor colour_of(Ink ink) const;
    QColor colour_at(ColourMap map, double tone) const;
};

/// A colour map as a table, for looking up many tones.
inline constexpr int palette_size = 128;
using Palette = std::array<QColor, palette_size>;
Palette palette_of(const Theme& theme, ColourMap map);
/// A tone's place in such a table.
inline int shade_of(double tone) {
    return static_cast<int>(std::lround(std::clamp(tone, 0.0, 1.0) * (palette_size - 1)));
}

inline QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

/// The theme in use, which is applied to the whole application and remembered.
class Appearance : public QObject {
    Q_OBJECT

public:
    Appearance();

    const Theme& theme() const { return *theme_; }
    void choose(const Theme& theme);

Q_SIGNALS:
    void changed();

private:
    void apply();

    const Theme* theme_;
};

}  // namespace throng::ui
