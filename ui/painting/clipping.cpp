#include "painting/clipping.hpp"

#include <algorithm>
#include <array>

namespace throng::ui {
namespace {

/// How far a point is inside each side.
std::array<double, 4> depths(QPointF point, const QRectF& box) {
    return {point.x() - box.left(), box.right() - point.x(), point.y() - box.top(),
            box.bottom() - point.y()};
}

}  // namespace

std::optional<QLineF> clipped(const QLineF& line, const QRectF& box) {
    const auto from = depths(line.p1(), box);
    const auto to = depths(line.p2(), box);
    double enters = 0;
    double leaves = 1;
    for (std::size_t side = 0; side < from.size(); ++side) {
        if (from[side] < 0 && to[side] < 0) return std::nullopt;
        if (from[side] < 0) enters = std::max(enters, from[side] / (from[side] - to[side]));
        if (to[side] < 0) leaves = std::min(leaves, from[side] / (from[side] - to[side]));
    }
    if (enters > leaves) return std::nullopt;
    return QLineF(line.pointAt(enters), leaves == 1 ? line.p2() : line.pointAt(leaves));
}

QList<QPolygonF> clipped_line(const QPolygonF& points, const QRectF& box) {
    QList<QPolygonF> pieces;
    for (qsizetype index = 1; index < points.size(); ++index) {
        const auto part = clipped({points[index - 1], points[index]}, box);
        if (!part) continue;
        if (pieces.empty() || pieces.back().back() != part->p1()) pieces << QPolygonF({part->p1()});
        pieces.back() << part->p2();
    }
    return pieces;
}

QPolygonF clipped_ring(QPolygonF ring, const QRectF& box) {
    if (box.contains(ring.boundingRect())) return ring;
    for (std::size_t side = 0; side < 4; ++side) {
        QPolygonF kept;
        for (qsizetype index = 0; index < ring.size(); ++index) {
            const QLineF edge(ring[index], ring[(index + 1) % ring.size()]);
            const double from = depths(edge.p1(), box)[side];
            const double to = depths(edge.p2(), box)[side];
            if (from >= 0) kept << edge.p1();
            if ((from < 0) != (to < 0)) kept << edge.pointAt(from / (from - to));
        }
        ring = std::move(kept);
    }
    return ring;
}

}  // namespace throng::ui
