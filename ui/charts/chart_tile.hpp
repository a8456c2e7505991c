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

    void show_plot(const Plot& plot);

private:
    const Chart& chart_;
    ChartView* view_;
    QLabel* latest_;
};

}  // namespace throng::ui
