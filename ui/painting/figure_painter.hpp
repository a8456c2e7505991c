#pragma once

#include "plot/axis_scale.hpp"
#include "theme/theme.hpp"

#include <QRectF>

class QPainter;

namespace throng::ui {

struct FigureStyle {
    QString title;
    AxisStyle across;
    AxisStyle up;
    /// Of a heat map. Values beyond its ends take their colours.
    AxisStyle colour;
    bool marks_events = true;
    bool names_curves = true;
    /// Nothing measured is drawn beyond this place across.
    std::optional<double> reveal;
};

/// Why some of its titles' mathematics would stay as typed; empty if none would.
QString problem_in(const FigureStyle& style);

/// A heat map has one, unless its colours stand for categories.
inline bool has_colour_bar(const Diagram& diagram) {
    return diagram.heat_map && diagram.heat_map->colour.names.empty();
}

/// Where a figure's data went.
struct FigureAxes {
    AxisScale across;
    AxisScale up;

    QRectF area() const {
        return {QPointF(across.pixels.low, up.pixels.high),
                QPointF(across.pixels.high, up.pixels.low)};
    }
    QPointF pixel(Vec2 point) const { return {across.pixel(point.x), up.pixel(point.y)}; }
    /// Of a heat map. Each reaches half way to its neighbours.
    QRectF cell(const Diagram::HeatMap& map, std::size_t column, std::size_t row) const;
};

/// In the painter's font, to which all else is sized. Throws InputError for impossible limits.
FigureAxes paint_figure(QPainter& painter, const QRectF& box, const Diagram& diagram,
                        const FigureStyle& style, const Theme& theme);

}  // namespace throng::ui
