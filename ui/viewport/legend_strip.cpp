#include "viewport/legend_strip.hpp"

#include "round_numbers.hpp"
#include "strings.hpp"
#include "text/numbers.hpp"

#include <QPainter>

namespace throng::ui {
namespace {

constexpr int margin = 14;
constexpr int bar_top = 3;
constexpr int bar_height = 8;

QString title_of(const Legend& legend) {
    return legend.unit.empty() ? translated(legend.title)
                               : translated(legend.title) + " (" + to_qt(legend.unit) + ')';
}

}  // namespace

LegendStrip::LegendStrip(const Appearance& appearance) : appearance_(appearance) {
    setAccessibleName(tr("Legend"));
    setFixedHeight(bar_top + bar_height + fontMetrics().height() + 6);
    connect(&appearance, &Appearance::changed, this, qOverload<>(&QWidget::update));
}

void LegendStrip::describe(const Frame& frame, double scale, double share_of_agents) {
    QStringList remarks;
    if (share_of_agents < 1) remarks << tr("Showing 1 in %1").arg(std::lround(1 / share_of_agents));
    for (const std::string_view omission : frame.omissions) remarks << translated(omission);
    Content content{.legend = frame.legend, .remark = remarks.join(". ")};
    if (!frame.length_unit.empty()) {
        const double bar_length = round_step_above(40 / scale);
        content.bar_pixels = static_cast<int>(std::lround(bar_length * scale));
        content.bar_label = to_qt(rounded(bar_length)) + ' ' + to_qt(frame.length_unit);
    }
    if (content == content_) return;
    content_ = std::move(content);
    setAccessibleDescription((content_.legend ? title_of(*content_.legend) + ". " : "") +
                             content_.remark);
    update();
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = appearance_.theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    const int left = paint_scale_bar(painter) + margin;
    const int right =
        (content_.legend ? paint_legend(painter, *content_.legend) : width()) - margin;
    painter.setPen(theme.highlight);
    painter.drawText(QRect(left, 0, right - left, height() - 4), Qt::AlignCenter,
                     fontMetrics().elidedText(content_.remark, Qt::ElideRight, right - left));
}

int LegendStrip::paint_scale_bar(QPainter& painter) const {
    if (content_.bar_pixels == 0) return 0;
    const int right = margin + content_.bar_pixels;
    const int bottom = bar_top + bar_height;
    painter.setPen(appearance_.theme().muted_text);
    painter.drawPolyline(
        QPolygon({{margin, bottom - 4}, {margin, bottom}, {right, bottom}, {right, bottom - 4}}));
    painter.drawText(margin, bottom + 2 + fontMetrics().ascent(), content_.bar_label);
    return right;
}

int LegendStrip::paint_legend(QPainter& painter, const Legend& legend) const {
    const Theme& theme = appearance_.theme();
    // Categories that nothing belongs to are left off the end.
    const int full_width = 15 * fontMetrics().height();
    const int bar_width = legend.map == ColourMap::Categories
                              ? full_width * static_cast<int>(legend.marks.size()) / category_count
                              : full_width;
    const QRect bar(width() - 2 * margin - bar_width, bar_top, bar_width, bar_height);
    for (int column = 0; column < bar_width; ++column) {
        painter.fillRect(bar.left() + column, bar.top(), 1, bar.height(),
                         theme.colour_at(legend.map, (column + 0.5) / full_width));
    }
    painter.setPen(theme.muted_text);
    for (const auto& [tone, label] : legend.marks) {
        const QString text = translated(label);
        const int middle = bar.left() + static_cast<int>(tone * static_cast<float>(full_width));
        painter.drawText(middle - fontMetrics().horizontalAdvance(text) / 2,
                         bar.bottom() + 3 + fontMetrics().ascent(), text);
    }
    const QString title = title_of(legend);
    const int left = bar.left() - margin - fontMetrics().horizontalAdvance(title);
    painter.setPen(theme.text);
    painter.drawText(left, bar.bottom() + 2, title);
    return left;
}

}  // namespace throng::ui
