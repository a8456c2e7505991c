#include "charts/chart_view.hpp"

#include "charts/axes.hpp"
#include "charts/curve_colour.hpp"
#include "round_numbers.hpp"
#include "strings.hpp"
#include "text/numbers.hpp"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

using Style = Plot::Style;

constexpr double zoom_per_notch = 1.3;
constexpr double narrowest_window = 0.1;

void set_axis(QValueAxis& axis, Range range, double most_ticks) {
    const double interval = round_step_above((range.high - range.low) / std::max(most_ticks, 2.0));
    if (range == Range{axis.min(), axis.max()} && interval == axis.tickInterval()) return;
    // Ticks are laid out after each call, so a fine interval must never meet a wide range.
    axis.setTickInterval(std::max(interval, axis.tickInterval()));
    axis.setRange(range.low, range.high);
    axis.setTickInterval(interval);
    axis.setTickAnchor(interval * std::floor(range.low / interval));
}

QPen pen_for(Style style, QColor colour, const Chart& chart) {
    if (style == Style::Theory) {
        // Exact curves lie right on the measured ones, and must be wider to show at all.
        const bool coincides = std::holds_alternative<AgentChart>(chart.content);
        colour.setAlphaF(coincides ? 0.35F : 1);
        QPen pen(colour, coincides ? 7 : 1.4, Qt::CustomDashLine, Qt::FlatCap);
        pen.setDashPattern({7 / pen.widthF(), 5 / pen.widthF()});
        return pen;
    }
    if (style == Style::Moving) colour.setAlphaF(0.35F);
    return {colour, style == Style::Moving ? 1.5 : 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

}  // namespace

QString with_unit(double value, std::string_view unit) {
    return (to_qt(rounded(value)) + ' ' + to_qt(unit)).trimmed();
}

ChartView::ChartView(const Model& model, ChartId id, const Appearance& appearance)
    : id_(id),
      declared_(model.charts[id]),
      appearance_(appearance),
      across_(new QValueAxis),
      up_(new QValueAxis) {
    if (const auto* const response = std::get_if<ResponseChart>(&declared_.content))
        against_ = &model.parameters[response->parameter];
    setAccessibleName(tr("Chart of %1").arg(translated(declared_.label)));
    setAccessibleDescription(tr("Up and Down zoom, Left and Right pan, and Home shows all."));
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setViewportUpdateMode(FullViewportUpdate);
    setMinimumHeight(70);

    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({2, 0, 6, 0});
    chart()->addAxis(across_, Qt::AlignBottom);
    chart()->addAxis(up_, Qt::AlignLeft);
    for (QValueAxis* axis : {across_, up_}) {
        axis->setTickInterval(1);
        axis->setTickType(QValueAxis::TicksDynamic);
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
    }
    across_->setLabelFormat("%.8g " + (against_ != nullptr ? to_qt(against_->unit) : "s"));
    up_->setLabelFormat("%.8g");
    series_at(0);
    connect(&appearance, &Appearance::changed, this, &ChartView::apply_theme);
    apply_theme();
}

void ChartView::apply_theme() {
    const Theme& theme = appearance_.theme();
    setBackgroundBrush(theme.canvas);
    for (QValueAxis* axis : {across_, up_}) {
        axis->setLabelsColor(theme.muted_text);
        axis->setGridLineColor(theme.raised);
        axis->setLabelsFont(font());
    }
    refresh();
}

QLineSeries& ChartView::series_at(qsizetype index) {
    if (index == series_.size()) {
        series_ << new QLineSeries;
        chart()->addSeries(series_.back());
        series_.back()->attachAxis(across_);
        series_.back()->attachAxis(up_);
    }
    return *series_[index];
}

QColor ChartView::colour_of(const Plot::Curve& curve) const {
    const Theme& theme = appearance_.theme();
    return curve_colour(curve, colours_, theme);
}

void ChartView::show_plot(const Plot& plot) {
    const auto mine = std::ranges::find(plot.panels, id_, &Plot::Panel::chart);
    panel_ = mine != plot.panels.end() ? *mine : Plot::Panel();
    // Theory goes on top, where its dashes let the measurement show through.
    std::ranges::stable_partition(
        panel_.curves, [](const Plot::Curve& curve) { return curve.style != Style::Theory; });
    colours_ = plot.colours;
    now_ = plot.now;
    latest_ = plot.latest;
    zoom_ && zoom_->low > whole().high ? show_all() : refresh();
}

Range ChartView::whole() const {
    return panel_.across ? rounded_out(*panel_.across, 7) : time_axis(latest_);
}

void ChartView::refresh() {
    const Range across = on_show();
    std::optional<Range> extent;
    qsizetype used = 0;
    for (const Plot::Curve& curve : panel_.curves) {
        const std::vector<Vec2> shown =
            against_ != nullptr ? curve.points
                                : reduced(part_within(curve.points, across), across, width());
        QList<QPointF> points;
        for (const auto [x, y] : shown) {
            points.emplace_back(x, y);
            if (curve.style == Style::Theory && !across.contains(x)) continue;
            const Range so_far = extent.value_or(Range{y, y});
            extent = Range{std::min(so_far.low, y), std::max(so_far.high, y)};
        }
        if (curve.style == Style::Settled) continue;
        QLineSeries& series = series_at(used++);
        series.setPen(pen_for(curve.style, colour_of(curve), declared_));
        series.replace(points);
    }
    for (QLineSeries* spare : series_.mid(used)) spare->clear();

    Range up = extent.value_or(Range{0, 1});
    if (!zoom_) up = declared_.range.value_or(Range{std::min(0.0, up.low), up.high});
    up = rounded_out(up);
    // A curve that runs along a limit would be cut in half.
    const double clearance = (up.high - up.low) * 0.03;
    const int line = fontMetrics().height();
    set_axis(*across_, across, width() / ((against_ != nullptr ? 6 : 4.5) * line));
    set_axis(*up_, {up.low - clearance, up.high + clearance}, height() / (1.9 * line));
    viewport()->update();
}

void ChartView::set_window(Range window) {
    const Range all = whole();
    const double span = std::max(window.high - window.low, narrowest_window);
    const double low = std::max(all.low, std::min(window.low, all.high - span));
    zoom_ = span < all.high - all.low ? std::optional(Range{low, low + span}) : std::nullopt;
    Q_EMIT zoomed(zoom_.has_value());
    refresh();
}

void ChartView::show_all() {
    set_window(whole());
}

void ChartView::zoom_about(double place, double factor) {
    const Range old = on_show();
    factor = std::min(factor, (old.high - old.low) / narrowest_window);
    set_window({place + (old.low - place) / factor, place + (old.high - place) / factor});
}

double ChartView::place_at(double pixel) const {
    const QRectF area = chart()->plotArea();
    return std::lerp(on_show().low, on_show().high,
                     (pixel - area.left()) / std::max(area.width(), 1.0));
}

QPointF ChartView::pixel_at(Vec2 point) const {
    return chart()->mapToPosition({point.x, point.y}, series_.front());
}

void ChartView::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::FontChange) apply_theme();
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    refresh();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    zoom_about(place_at(event->position().x()),
               std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (pointer_ && zoom_ && event->buttons() != Qt::NoButton) {
        const double shift = place_at(pointer_->x()) - place_at(event->position().x());
        set_window({on_show().low + shift, on_show().high + shift});
    }
    pointer_ = event->position();
    viewport()->update();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    show_all();
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    viewport()->update();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const auto [low, high] = on_show();
    const double nudge = (high - low) / 10;
    switch (event->key()) {
        case Qt::Key_Up:
        case Qt::Key_PageUp: zoom_about(std::min(now_, (low + high) / 2), zoom_per_notch); break;
        case Qt::Key_Down:
        case Qt::Key_PageDown: zoom_about((low + high) / 2, 1 / zoom_per_notch); break;
        case Qt::Key_Left: set_window({low - nudge, high - nudge}); break;
        case Qt::Key_Right: set_window({low + nudge, high + nudge}); break;
        case Qt::Key_Home: show_all(); break;
        default: event->ignore();
    }
}

}  // namespace throng::ui
