#include "painting/curve_look.hpp"

#include "common/strings.hpp"

namespace throng::ui {

using Style = Plot::Style;

QColor curve_colour(const Plot::Curve& curve, ColourMap colours, const Theme& theme) {
    if (curve.tone) return theme.colour_at(colours, *curve.tone);
    return curve.style == Style::Theory || curve.style == Style::Drifting ? theme.text
                                                                          : theme.accent;
}

QPen curve_pen(Style style, const QColor& colour, double line, const Diagram& diagram) {
    if (style == Style::Settled || style == Style::Singles || style == Style::Bars ||
        style == Style::Cloud || style == Style::Drifting)
        return Qt::NoPen;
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

void paint_dots(QPainter& painter, const QPolygonF& points, const Plot::Curve& curve,
                const QColor& colour) {
    const Style style = curve.style;
    const double line = metrics_of(painter).height();
    if (curve.is_published) {
        painter.setPen(QPen(colour, line / 12));
        painter.setBrush(Qt::NoBrush);
        for (const QPointF point : points) painter.drawEllipse(point, 0.2 * line, 0.2 * line);
    }
    if (style == Style::Drifting) {
        painter.setBrush(Qt::NoBrush);
        // The rim sets it off from any cell of a heat map.
        for (const QPen& pen : {QPen(colour.lightnessF() > 0.5 ? Qt::black : Qt::white, line / 6),
                                QPen(colour, line / 14)}) {
            painter.setPen(pen);
            for (const QPointF point : points) painter.drawEllipse(point, 0.32 * line, 0.32 * line);
        }
    }
    if (style == Style::Moving && !points.empty()) {
        painter.setPen(QPen(colour, line / 10));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(points.back(), 0.35 * line, 0.35 * line);
    }
    constexpr qsizetype most_bold_dots = 100;
    const bool is_faint =
        style == Style::Singles || (style == Style::Cloud && points.size() > most_bold_dots);
    if (style != Style::Settled && style != Style::Swept && style != Style::Cloud && !is_faint)
        return;
    const double radius = line * (is_faint ? 0.12 : 0.19);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(colour, is_faint ? 0.5 : 1));
    for (const QPointF point : points) painter.drawEllipse(point, radius, radius);
}

void paint_bars(QPainter& painter, const Plot::Curve& curve, FunctionRef<QPointF(Vec2)> pixel_of,
                const QRectF& box, const QColor& colour) {
    // Those of compared runs show through each other.
    painter.setPen(QPen(colour, metrics_of(painter).height() / 16));
    painter.setBrush(faded(colour, curve.tone ? 0.25 : 0.55));
    for (const auto [x, y] : curve.points) {
        const QRectF bar =
            QRectF(pixel_of({x - curve.bar_width / 2, y}), pixel_of({x + curve.bar_width / 2, 0})) &
            box;
        if (y > 0 && !bar.isEmpty()) painter.drawRect(bar);
    }
}

}  // namespace throng::ui
