#pragma once

#include "painting/figure_painter.hpp"

namespace throng::ui {

/// What is inside a figure's axes.
class DataPainter {
public:
    DataPainter(QPainter& painter, const FigureAxes& axes, const Theme& theme)
        : painter_(painter), axes_(axes), theme_(theme) {}

    void paint_curves(const Diagram& diagram, const FigureStyle& style) const;
    /// `colours` runs from pixel 0 to pixel 1.
    void paint_cells(const Diagram::HeatMap& map, const AxisScale& colours) const;

    /// How a curve looks, for a legend.
    static void paint_sample(QPainter& painter, const QRectF& box, const Plot::Curve& curve,
                             const Diagram& diagram, const Theme& theme);

private:
    /// What the axes have a place for, and no more points than could be told apart.
    QPolygonF pixels_of(const Plot::Curve& curve) const;
    void paint_spread(const Plot::Curve& curve, const QColor& colour, bool joined,
                      const QRectF& box) const;
    void paint_marks(const Diagram& diagram, const QRectF& box) const;

    QPainter& painter_;
    const FigureAxes& axes_;
    const Theme& theme_;
};

}  // namespace throng::ui
