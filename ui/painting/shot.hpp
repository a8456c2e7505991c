#pragma once

#include "experiment/experiment.hpp"
#include "plot/plot.hpp"
#include "session/pane.hpp"
#include "theme/theme.hpp"

class QPainter;

namespace throng::ui {

/// All that is in a picture of the view, or one frame of a clip.
struct Shot {
    Start start;
    Step step = 0;
    std::vector<Pane> panes;
    Camera camera;
    /// It has no panels for the view alone.
    Plot plot;
    /// Whose charts those are.
    SharedModel charted = start.model;
};

/// The runs with their caption and legend, above the charts.
void paint_shot(QPainter& painter, QSizeF size, const Shot& shot, const Theme& theme);

}  // namespace throng::ui
