#pragma once

#include "document/document.hpp"
#include "theme/theme.hpp"

#include <QWidget>

class QLabel;

namespace throng::ui {

class ChartView;

/// A chart under its title and latest value.
class ChartTile : public QWidget {
    Q_OBJECT

public:
    ChartTile(Document& document, MetricId metric, const Appearance& appearance);

    void show_plot(std::shared_ptr<const Plot> plot);

private:
    const Metric& metric_;
    ChartView* view_;
    QLabel* latest_;
    QString reference_note_;
};

}  // namespace throng::ui
