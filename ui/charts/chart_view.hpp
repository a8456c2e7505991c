#pragma once

#include "run/plot.hpp"
#include "theme/theme.hpp"

#include <QChartView>

#include <memory>
#include <optional>

class QLineSeries;
class QValueAxis;

namespace throng::ui {

/// One metric against time, with events marked. The wheel zooms, a drag pans, a double click shows
/// it all again, and the values under the pointer are read out.
class ChartView : public QChartView {
    Q_OBJECT

public:
    ChartView(const Model& model, MetricId metric, const Appearance& appearance);

    void show_plot(std::shared_ptr<const Plot> plot);
    /// Null until the metric has been measured.
    const Plot::Curve* curve() const { return curve_of(metric_id_); }
    /// The seconds on show.
    Range window() const;
    void show_all();
    /// What is shown beside the pointer, one line each.
    QStringList read_out() const;

Q_SIGNALS:
    void zoomed(bool is_zoomed);

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Plot::Curve* curve_of(std::optional<MetricId> metric) const;
    void apply_theme();
    void refresh();
    void set_window(Range window);
    void zoom_about(double seconds, double factor);
    double seconds_at(double pixel) const;
    double pixel_at(double seconds) const;
    void draw_marks(QPainter& painter) const;
    void draw_read_out(QPainter& painter) const;

    const Model& model_;
    MetricId metric_id_;
    std::optional<MetricId> reference_id_;
    const Appearance& appearance_;
    QLineSeries* measured_;
    QLineSeries* reference_;
    QValueAxis* across_;
    QValueAxis* up_;

    std::shared_ptr<const Plot> plot_ = std::make_shared<Plot>();
    std::optional<Range> zoom_;
    /// In pixels from the left.
    std::optional<double> pointer_;
};

/// A value with the metric's unit.
QString with_unit(double value, const Metric& metric);

}  // namespace throng::ui
