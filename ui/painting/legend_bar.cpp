#include "painting/legend_bar.hpp"

#include "common/strings.hpp"
#include "math/round_numbers.hpp"
#include "text/numbers.hpp"

#include <QPainter>

#include <algorithm>

namespace throng::ui {
namespace {

constexpr double margin = 14;
constexpr double bar_top = 3;
constexpr double bar_height = 8;

}  // namespace

LegendBar::LegendBar(std::span<const Pane> panes, RunId focus, double scale, double share_of_agents)
    : legend_(panes[focus].frame.legend) {
    const Frame& frame = panes[focus].frame;
    QStringList remarks;
    if (share_of_agents < 1) remarks << tr("Showing 1 in %1").arg(std::lround(1 / share_of_agents));
    for (const std::string_view omission : frame.omissions) remarks << translated(omission);

    // A key to one colour tells nothing.
    if (legend_ && legend_->map == ColourMap::Categories && legend_->marks.size() < 2)
        legend_.reset();
    if (legend_) {
        title_ = translated(legend_->title) +
                 (legend_->unit.empty() ? "" : " (" + to_qt(legend_->unit) + ')');
        if (std::ranges::any_of(
                panes, [&](const Pane& pane) { return pane.frame.legend != frame.legend; })) {
            title_ = tr("%1 in %2").arg(title_, to_qt(run_letters.at(focus)));
            remarks << tr("Colour scales differ");
        }
    }
    remark_ = remarks.join(". ");
    if (!frame.length_unit.empty()) {
        const double length = round_step_above(40 / scale);
        scale_pixels_ = std::round(length * scale);
        scale_label_ = to_qt(rounded(length)) + ' ' + to_qt(frame.length_unit);
        if (!std::ranges::all_of(panes, &Pane::obeys_camera))
            scale_label_ = tr("%1 in %2").arg(scale_label_, to_qt(run_letters.at(focus)));
    }
}

double LegendBar::height(double line) {
    return std::ceil(bar_top + bar_height + line + 6);
}

void LegendBar::paint(QPainter& painter, const QRectF& box, const Theme& theme) const {
    painter.save();
    painter.translate(box.topLeft());
    const double left = paint_scale(painter, theme) + margin;
    const double right =
        (legend_ ? paint_legend(painter, *legend_, box.width(), theme) : box.width()) - margin;
    painter.setPen(theme.highlight);
    painter.drawText(QRectF(left, 0, right - left, box.height() - 4), Qt::AlignCenter,
                     metrics_of(painter).elidedText(remark_, Qt::ElideRight, right - left));
    painter.restore();
}

double LegendBar::paint_scale(QPainter& painter, const Theme& theme) const {
    if (scale_pixels_ == 0) return 0;
    const double right = margin + scale_pixels_;
    const double bottom = bar_top + bar_height;
    painter.setPen(theme.muted_text);
    painter.drawPolyline(
        QPolygonF({{margin, bottom - 4}, {margin, bottom}, {right, bottom}, {right, bottom - 4}}));
    painter.drawText(QPointF(margin, bottom + 2 + metrics_of(painter).ascent()), scale_label_);
    return right;
}

double LegendBar::paint_legend(QPainter& painter, const Legend& legend, double width,
                               const Theme& theme) const {
    const QFontMetricsF metrics = metrics_of(painter);
    double full_width = std::round(std::min(15 * metrics.height(), 0.35 * width));
    for (const Legend::Mark& mark : legend.marks) {
        const double needed =
            category_count * (metrics.horizontalAdvance(translated(mark.label)) + margin / 2);
        if (legend.map == ColourMap::Categories && legend.marks.size() <= 3)
            full_width = std::max(full_width, std::ceil(needed));
    }
    // Categories that nothing belongs to are left off the end.
    const double share = legend.map == ColourMap::Categories
                             ? static_cast<double>(legend.marks.size()) / category_count
                             : 1;
    const QRectF bar(width - 2 * margin - share * full_width, bar_top, share * full_width,
                     bar_height);
    if (share > 0) paint_colours(painter, bar, theme, legend.map, share);

    painter.setPen(theme.muted_text);
    for (const auto& [tone, label] : legend.marks) {
        const QString text = translated(label);
        const double middle = bar.left() + tone * full_width;
        painter.drawText(QPointF(middle - metrics.horizontalAdvance(text) / 2,
                                 bar.bottom() + 2 + metrics.ascent()),
                         text);
    }
    const double left = bar.left() - margin - metrics.horizontalAdvance(title_);
    painter.setPen(theme.text);
    painter.drawText(QPointF(left, bar.bottom() + std::max(1.0, metrics.ascent() - 11)), title_);
    return left;
}

void paint_colours(QPainter& painter, const QRectF& box, const Theme& theme, ColourMap map,
                   double share) {
    const bool in_bands = map == ColourMap::Categories;
    const int pieces = in_bands ? static_cast<int>(std::lround(share * category_count)) : 32;
    QLinearGradient gradient(box.bottomLeft(),
                             box.width() >= box.height() ? box.bottomRight() : box.topLeft());
    for (int piece = 0; piece <= pieces; ++piece) {
        const double place = static_cast<double>(piece) / pieces;
        if (!in_bands) {
            gradient.setColorAt(place, theme.colour_at(map, place * share));
        } else if (piece < pieces) {
            painter.fillRect(QRectF(box.left() + place * box.width(), box.top(),
                                    box.width() / pieces, box.height()),
                             theme.colour_at(map, category_tone(piece)));
        }
    }
    if (!in_bands) painter.fillRect(box, gradient);
}

}  // namespace throng::ui
