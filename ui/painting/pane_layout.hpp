#pragma once

#include "painting/projection.hpp"
#include "session/pane.hpp"
#include "theme/theme.hpp"

#include <QRectF>

class QPainter;

namespace throng::ui {

/// Where one run goes in a view, in pixels from the top left.
struct PaneLayout {
    /// With its heading.
    QRectF box;
    Projection main;
    std::optional<Projection> inset;
};

/// In the rows and columns that show them largest, and to one scale on the same ground. `line` is
/// the height of a line of text.
std::vector<PaneLayout> lay_out(std::span<const Pane> panes, const Camera& camera,
                                const QRectF& view, double line);

/// The frames' labels and, where runs are compared, what tells them apart.
void paint_pane_text(QPainter& painter, std::span<const Pane> panes,
                     std::span<const PaneLayout> layouts, const Theme& theme,
                     std::optional<RunId> focus = {});

}  // namespace throng::ui
