#include "painting/pane_layout.hpp"

#include "common/strings.hpp"
#include "painting/labels.hpp"

#include <QPainter>

#include <algorithm>
#include <limits>

namespace throng::ui {
namespace {

constexpr double heading_margin = 8;

double heading_height(std::span<const Pane> panes, double line) {
    if (panes.size() == 1) return 0;
    const auto has = [&](auto part) {
        return std::ranges::any_of(panes, [&](const Pane& pane) { return !part(pane).empty(); });
    };
    const bool has_both = has(std::mem_fn(&Pane::label)) && has(std::mem_fn(&Pane::differences));
    const bool has_caption =
        has([](const Pane& pane) { return std::string_view(pane.frame.caption); });
    return std::ceil(heading_margin +
                     line * (1.1 + (has_both ? 1.1 : 0) + (has_caption ? 1.1 : 0)));
}

std::vector<PaneLayout> in_columns(std::size_t columns, std::span<const Pane> panes,
                                   const Camera& camera, const QRectF& view, double heading) {
    const std::size_t rows = (panes.size() + columns - 1) / columns;
    const Vec2 cell{std::floor(view.width() / static_cast<double>(columns)),
                    std::floor(view.height() / static_cast<double>(rows))};
    std::vector<PaneLayout> layouts;
    for (const Pane& pane : panes) {
        const std::size_t row = layouts.size() / columns;
        const Vec2 corner{view.left() + cell.x * static_cast<double>(layouts.size() % columns),
                          view.top() + cell.y * static_cast<double>(row)};
        const Vec2 room{cell.x, std::max(1.0, cell.y - heading)};
        PaneLayout layout{{corner.x, corner.y, cell.x, cell.y},
                          Projection::of(pane.obeys_camera ? camera : Camera(), pane.frame, room)};
        layout.main.corner = corner + Vec2{0, heading};
        if (pane.frame.inset) {
            layout.inset = Projection::fitting(pane.frame.inset->stage,
                                               {room.x - layout.main.pixels.x, room.y});
            layout.inset->corner = layout.main.corner + Vec2{layout.main.pixels.x, 0};
        }
        layouts.push_back(layout);
    }
    return layouts;
}

void paint_heading(QPainter& painter, const Pane& pane, RunId run, const QRectF& box,
                   const Theme& theme) {
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setBold(true);
    const double line = metrics_of(painter).height();
    const QRectF badge(box.left() + heading_margin + 2, box.top() + heading_margin - 1, 1.2 * line,
                       1.1 * line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.colour_at(run_colours, run_tone(run)));
    painter.drawRoundedRect(badge, 4, 4);
    painter.setFont(bold);
    painter.setPen(theme.canvas);
    painter.drawText(badge, Qt::AlignCenter, to_qt(run_letters.at(run)));

    QRectF row(badge.topRight() + QPointF(7, 0), QPointF(box.right() - 4, badge.bottom()));
    const auto write = [&](const std::string& text, const QFont& font, const QColor& colour) {
        if (text.empty()) return;
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(row, Qt::AlignVCenter,
                         metrics_of(painter).elidedText(to_qt(text), Qt::ElideRight, row.width()));
        row.translate(0, row.height());
    };
    write(pane.label, bold, theme.text);
    write(pane.differences, plain, pane.label.empty() ? theme.text : theme.muted_text);
    write(pane.frame.caption, plain, theme.muted_text);
    painter.setFont(plain);
}

}  // namespace

std::vector<PaneLayout> lay_out(std::span<const Pane> panes, const Camera& camera,
                                const QRectF& view, double line) {
    const double heading = heading_height(panes, line);
    std::size_t best = panes.size();
    const auto scale_in = [&](std::size_t columns) {
        return in_columns(columns, panes, {CameraMode::Fixed}, view, heading).front().main.scale;
    };
    for (std::size_t columns = panes.size() - 1; columns > 0; --columns) {
        // Side by side is easiest to compare, and is given up only for a real gain.
        if (scale_in(columns) > 1.25 * scale_in(best)) best = columns;
    }
    std::vector<PaneLayout> layouts = in_columns(best, panes, camera, view, heading);
    double scale = std::numeric_limits<double>::infinity();
    for (RunId run = 0; run < panes.size(); ++run) {
        if (panes[run].obeys_camera) scale = std::min(scale, layouts[run].main.scale);
    }
    for (RunId run = 0; run < panes.size(); ++run) {
        if (panes[run].obeys_camera) layouts[run].main.scale = scale;
    }
    return layouts;
}

void paint_pane_text(QPainter& painter, std::span<const Pane> panes,
                     std::span<const PaneLayout> layouts, const Theme& theme,
                     std::optional<RunId> focus) {
    for (RunId run = 0; run < panes.size(); ++run) {
        paint_labels(painter, panes[run].frame, layouts[run].main, theme);
        if (panes.size() == 1) return;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        paint_heading(painter, panes[run], run, layouts[run].box, theme);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(run == focus ? theme.colour_at(run_colours, run_tone(run)) : theme.raised);
        painter.drawRoundedRect(layouts[run].box.adjusted(2.5, 2.5, -2.5, -2.5), 5, 5);
        painter.restore();
    }
}

}  // namespace throng::ui
