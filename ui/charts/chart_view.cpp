#include "charts/chart_view.hpp"

#include "charts/axes.hpp"
#include "round_numbers.hpp"
#include "strings.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

constexpr double zoom_per_notch = 1.3;
constexpr double narrowest_seconds = 0.5;
/// An event is read out when the pointer is within this many pixels of it.
constexpr double mark_reach = 6;

void set_axis(QValueAxis& axis, Range range, double most_ticks) {
    const double interval = round_step_above((range.high - range.low) / std::max(most_ticks, 2.0));
    if (range == Range{axis.min(), axis.max()} && interval == axis.tickInterval()) return;
    // Ticks are laid out after each call, so a fine interval must never meet a wide range.
    axis.setTickInterval(std::max(interval, axis.tickInterval()));
    axis.setRange(range.low, range.high);
    axis.setTickInterval(interval);
    axis.setTickAnchor(interval * std::floor(range.low / interval));
}

std::span<const Vec2> points_of(const Plot::Curve* curve) {
    return curve != nullptr ? curve->points : std::span<const Vec2>();
}

}  // namespace

QString with_unit(double value, const Metric& metric) {
    return (to_qt(rounded(value)) + ' ' + to_qt(metric.unit)).trimmed();
}

ChartView::ChartView(const Model& model, MetricId metric, const Appearance& appearance)
    : model_(model),
      metric_id_(metric),
      appearance_(appearance),
      measured_(new QLineSeries),
      reference_(new QLineSeries),
      across_(new QValueAxis),
      up_(new QValueAxis) {
    const Metric& declared = model.metrics[metric];
    if (!declared.reference.empty()) reference_id_ = index_of(declared.reference, model.metrics);
    setAccessibleName(tr("Chart of %1").arg(translated(declared.label)));
    setAccessibleDescription(
        tr("Page Up and Page Down zoom, the arrow keys pan, and Home shows all."));
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setViewportUpdateMode(FullViewportUpdate);
    setMinimumHeight(70);

    chart()->legend()->hide();
    chart()->setBackgroundRoundness(0);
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
    across_->setLabelFormat("%.8g s");
    up_->setLabelFormat("%.8g");
    for (QLineSeries* series : {reference_, measured_}) {
        chart()->addSeries(series);
        series->attachAxis(across_);
        series->attachAxis(up_);
    }
    connect(&appearance, &Appearance::changed, this, &ChartView::apply_theme);
    apply_theme();
}

void ChartView::apply_theme() {
    const Theme& theme = appearance_.theme();
    setBackgroundBrush(theme.canvas);
    chart()->setBackgroundVisible(false);
    measured_->setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    reference_->setPen(QPen(theme.text, 1.5, Qt::DashLine));
    for (QValueAxis* axis : {across_, up_}) {
        axis->setLabelsColor(theme.muted_text);
        axis->setLabelsFont(font());
        axis->setGridLineColor(theme.raised);
    }
}

const Plot::Curve* ChartView::curve_of(std::optional<MetricId> metric) const {
    const auto found = std::ranges::find_if(
        plot_->curves, [&](const Plot::Curve& curve) { return curve.metric == metric; });
    return found != plot_->curves.end() ? &*found : nullptr;
}

void ChartView::show_plot(std::shared_ptr<const Plot> plot) {
    const bool went_back = plot->now < plot_->now;
    plot_ = std::move(plot);
    went_back&& zoom_ && zoom_->low > plot_->now ? show_all() : refresh();
}

Range ChartView::window() const {
    return zoom_.value_or(time_axis(plot_->now));
}

void ChartView::refresh() {
    const Range across = window();
    std::optional<Range> extent;
    for (const auto& [series, source] :
         {std::pair{measured_, curve()}, {reference_, curve_of(reference_id_)}}) {
        QList<QPointF> points;
        for (const auto [x, y] : reduced(part_within(points_of(source), across), across, width())) {
            points.emplace_back(x, y);
            const Range so_far = extent.value_or(Range{y, y});
            extent = Range{std::min(so_far.low, y), std::max(so_far.high, y)};
        }
        series->replace(points);
    }

    Range up = extent.value_or(Range{0, 1});
    if (!zoom_)
        up = model_.metrics[metric_id_].range.value_or(Range{std::min(0.0, up.low), up.high});
    up = rounded_out(up);
    // A curve that runs along a limit would be cut in half.
    const double clearance = (up.high - up.low) * 0.03;
    const int line = fontMetrics().height();
    set_axis(*across_, across, width() / (4.5 * line));
    set_axis(*up_, {up.low - clearance, up.high + clearance}, height() / (1.9 * line));
    viewport()->update();
}

void ChartView::set_window(Range window) {
    const Range all = time_axis(plot_->now);
    const double span = std::clamp(window.high - window.low, narrowest_seconds, all.high);
    const double low = std::clamp(window.low, 0.0, all.high - span);
    zoom_ = span < all.high ? std::optional(Range{low, low + span}) : std::nullopt;
    Q_EMIT zoomed(zoom_.has_value());
    refresh();
}

void ChartView::show_all() {
    set_window(time_axis(plot_->now));
}

void ChartView::zoom_about(double seconds, double factor) {
    const Range old = window();
    factor = std::min(factor, (old.high - old.low) / narrowest_seconds);
    set_window({seconds + (old.low - seconds) / factor, seconds + (old.high - seconds) / factor});
}

double ChartView::seconds_at(double pixel) const {
    const QRectF area = chart()->plotArea();
    return std::lerp(window().low, window().high,
                     (pixel - area.left()) / std::max(area.width(), 1.0));
}

double ChartView::pixel_at(double seconds) const {
    return chart()->mapToPosition({seconds, 0}, measured_).x();
}

QStringList ChartView::read_out() const {
    if (!pointer_ || points_of(curve()).empty()) return {};
    const Vec2 point = nearest_point(points_of(curve()), seconds_at(*pointer_));
    QStringList lines{
        tr("%1 at %2 s")
            .arg(with_unit(point.y, model_.metrics[metric_id_]), to_qt(rounded(point.x, 5)))};
    if (const auto* const other = curve_of(reference_id_); !points_of(other).empty()) {
        const Metric& reference = model_.metrics[other->metric];
        lines << tr("%1: %2").arg(translated(reference.label),
                                  with_unit(nearest_point(other->points, point.x).y, reference));
    }
    constexpr qsizetype most_lines = 4;
    for (const auto& [seconds, description] : plot_->marks) {
        if (lines.size() < most_lines && std::abs(pixel_at(seconds) - *pointer_) <= mark_reach)
            lines << to_qt(description);
    }
    return lines;
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    draw_marks(*painter);
    draw_read_out(*painter);
}

void ChartView::draw_marks(QPainter& painter) const {
    const QRectF area = chart()->plotArea();
    for (const Plot::Mark& mark : plot_->marks) {
        if (!window().contains(mark.seconds)) continue;
        const double x = std::round(pixel_at(mark.seconds)) + 0.5;
        // During a replay, events still to come are fainter.
        painter.setOpacity(mark.seconds <= plot_->now ? 1 : 0.4);
        painter.setPen(QPen(appearance_.theme().highlight, 1, Qt::DotLine));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(appearance_.theme().highlight);
        painter.drawPolygon(
            QPolygonF({{x - 4, area.top() - 5}, {x + 4, area.top() - 5}, {x, area.top() + 1}}));
    }
    painter.setOpacity(1);
}

void ChartView::draw_read_out(QPainter& painter) const {
    const QString text = read_out().join('\n');
    if (!pointer_ || text.isEmpty()) return;
    const Theme& theme = appearance_.theme();
    const QRectF area = chart()->plotArea();
    const Vec2 point = nearest_point(points_of(curve()), seconds_at(*pointer_));
    const QPointF spot = chart()->mapToPosition({point.x, point.y}, measured_);
    painter.setPen(theme.muted_text);
    painter.drawLine(QLineF(spot.x(), area.top(), spot.x(), area.bottom()));
    painter.setPen(QPen(theme.canvas, 2));
    painter.setBrush(theme.accent);
    painter.drawEllipse(spot, 4.5, 4.5);

    QRectF box({}, QSizeF(fontMetrics().size(0, text)).grownBy({7, 4, 7, 4}));
    const bool fits_right = spot.x() + 10 + box.width() < width();
    box.moveLeft(
        std::round(std::max(0.0, fits_right ? spot.x() + 10 : spot.x() - 10 - box.width())));
    box.moveTop(std::round(spot.y() < area.center().y() ? area.bottom() - box.height() - 2
                                                        : area.top() + 2));
    painter.setPen(theme.border);
    painter.setBrush(theme.raised);
    painter.drawRoundedRect(box.translated(0.5, 0.5), 4, 4);
    painter.setPen(theme.text);
    painter.drawText(box.adjusted(7, 4, 0, 0), text);
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    refresh();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    zoom_about(seconds_at(event->position().x()),
               std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position().x();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (pointer_ && zoom_ && event->buttons() != Qt::NoButton) {
        const double shift = seconds_at(*pointer_) - seconds_at(x);
        set_window({zoom_->low + shift, zoom_->high + shift});
    }
    pointer_ = x;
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
    const auto [low, high] = window();
    const double nudge = (high - low) / 10;
    switch (event->key()) {
        case Qt::Key_PageUp:
            zoom_about(std::min(plot_->now, (low + high) / 2), zoom_per_notch);
            break;
        case Qt::Key_PageDown: zoom_about((low + high) / 2, 1 / zoom_per_notch); break;
        case Qt::Key_Left: set_window({low - nudge, high - nudge}); break;
        case Qt::Key_Right: set_window({low + nudge, high + nudge}); break;
        case Qt::Key_Home: show_all(); break;
        default: event->ignore();
    }
}

}  // namespace throng::ui
