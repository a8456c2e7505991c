#include "painting/curve_look.hpp"

#include "common/strings.hpp"

namespace throng::ui {

using Style = Plot::Style;

QColor curve_colour(const Plot::Curve& curve, ColourMap colours, const Theme& theme) {
    if (curve.tone) return theme.colour_at(colours, *curve.tone);
    return curve.style == Style::Theory ? theme.text : theme.accent;
}

QPen curve_pen(Style style, const QColor& colour, double line, const Diagram& diagram) {
    if (style == Style::Settled || style == Style::Singles) return Qt::NoPen;
    if (style != Style::Theory)
        return {faded(colour, style == Style::Moving ? 0.35 : 1), line / 9, Qt::SolidLine,
                Qt::RoundCap, Qt::RoundJoin};
    // An exact curve must be wider than those on it to show at all.
    QPen pen(faded(colour, diagram.theory_is_exact ? 0.3 : 1),
             line / (diagram.theory_is_exact ? 2.6 : 12), Qt::CustomDashLine, Qt::FlatCap,
             Qt::RoundJoin);
    pen.setDashPattern({0.38 * line / pen.widthF(), 0.25 * line / pen.widthF()});
    return pen;
}

void paint_dots(QPainter& painter, const QPolygonF& points, Style style, const QColor& colour) {
    if (style == Style::Moving && !points.empty()) {
        const double line = metrics_of(painter).height();
        painter.setPen(QPen(colour, line / 10));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(points.back(), 0.35 * line, 0.35 * line);
    }
    if (style != Style::Settled && style != Style::Swept && style != Style::Singles) return;
    const double radius = metrics_of(painter).height() * (style == Style::Singles ? 0.12 : 0.19);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colour, style == Style::Singles ? 0.45 : 1));
    for (const QPointF point : points) painter.drawEllipse(point, radius, radius);
}

}  // namespace throng::ui
