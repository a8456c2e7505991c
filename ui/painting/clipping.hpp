#pragma once

#include <QLineF>
#include <QPolygonF>

#include <optional>

// Shapes are cut to size before they are drawn, because Qt's SVG has no clipping and plotters
// ignore it.

namespace throng::ui {

std::optional<QLineF> clipped(const QLineF& line, const QRectF& box);
/// The pieces of a polyline that are in the box.
QList<QPolygonF> clipped_line(const QPolygonF& points, const QRectF& box);
/// It winds round each point in the box as the whole ring did.
QPolygonF clipped_ring(QPolygonF ring, const QRectF& box);

}  // namespace throng::ui
