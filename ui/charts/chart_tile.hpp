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
    ChartTile(Document& document, ChartId chart, const Appearance& appearance);

    void show_plot(const Model& model, const Plot& plot);

Q_SIGNALS:
    void export_wanted(throng::ChartId chart);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit_parts();

    Chart chart_;
    const Appearance& appearance_;
    ChartView* view_;
    QLabel* title_;
    QLabel* latest_;
    /// Of the heading, the most important first.
    QStringList parts_;
};

}  // namespace throng::ui
