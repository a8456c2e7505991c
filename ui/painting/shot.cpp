#include "painting/shot.hpp"

#include "common/strings.hpp"
#include "painting/figure_painter.hpp"
#include "painting/frame_painter.hpp"
#include "painting/legend_bar.hpp"

namespace throng::ui {
namespace {

void paint_charts(QPainter& painter, const QRectF& box, std::size_t columns, const Shot& shot,
                  const Theme& theme) {
    const std::size_t rows = (shot.plot.panels.size() + columns - 1) / columns;
    const QSizeF cell(box.width() / static_cast<double>(columns),
                      box.height() / static_cast<double>(rows));
    for (std::size_t index = 0; index < shot.plot.panels.size(); ++index) {
        const Diagram diagram = diagram_of(*shot.charted, shot.plot, shot.plot.panels[index]);
        const std::size_t row = index / columns;
        const QPointF corner(cell.width() * static_cast<double>(index % columns),
                             cell.height() * static_cast<double>(row));
        // The panes' headings are the legend of compared runs.
        const FigureStyle style{
            .title = to_qt(diagram.up.title),
            .up = {.title = ""},
            .names_curves = false,
            .reveal = diagram.clock ? std::optional(shot.plot.now) : std::nullopt};
        paint_figure(painter, {box.topLeft() + corner, cell}, diagram, style, theme);
    }
}

}  // namespace

void paint_shot(QPainter& painter, QSizeF size, const Shot& shot, const Theme& theme) {
    const double line = metrics_of(painter).height();
    QRectF view({}, size);
    if (const std::size_t charts = shot.plot.panels.size(); charts > 0) {
        const std::size_t columns = std::clamp<std::size_t>(
            static_cast<std::size_t>(size.width() / (15 * line)), 1, charts);
        view.setHeight(std::round(size.height() * (columns == charts ? 0.68 : 0.5)));
        paint_charts(painter, {view.bottomLeft(), QPointF(size.width(), size.height())}, columns,
                     shot, theme);
    }

    const Frame& first = shot.panes.front().frame;
    if (shot.panes.size() == 1 && !first.caption.empty()) {
        const QRectF caption(14, 0, size.width() - 28, 1.8 * line);
        painter.setPen(theme.text);
        painter.drawText(
            caption, Qt::AlignVCenter,
            metrics_of(painter).elidedText(to_qt(first.caption), Qt::ElideRight, caption.width()));
        view.setTop(caption.bottom());
    }
    const double legend_height = LegendBar::height(line);
    view.setHeight(std::max(1.0, view.height() - legend_height));

    const std::vector<PaneLayout> layouts = lay_out(shot.panes, shot.camera, view, line);
    for (RunId run = 0; run < layouts.size(); ++run)
        paint_frame(painter, shot.panes[run].frame, layouts[run], theme);
    paint_pane_text(painter, shot.panes, layouts, theme);
    const RunId focus =
        std::ranges::find(shot.panes, true, &Pane::obeys_camera) - shot.panes.begin();
    LegendBar(shot.panes, focus, layouts[focus].main.scale)
        .paint(painter, {view.bottomLeft(), QSizeF(size.width(), legend_height)}, theme);
}

}  // namespace throng::ui
