#pragma once

#include "drawing/pane.hpp"
#include "experiment/experiment.hpp"
#include "run/plot.hpp"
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
};

/// The runs with their caption and legend, above the charts.
void paint_shot(QPainter& painter, QSizeF size, const Shot& shot, const Theme& theme);

}  // namespace throng::ui
