#pragma once

#include "drawing/frame.hpp"

#include <QColor>
#include <QObject>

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

    /// For any ink but Toned.
    QColor colour_of(Ink ink) const;
    QColor colour_at(ColourMap map, double tone) const;
};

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
