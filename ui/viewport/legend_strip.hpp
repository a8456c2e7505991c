#pragma once

#include "painting/legend_bar.hpp"

#include <QPainter>
#include <QWidget>

namespace throng::ui {

/// The window's LegendBar.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(const Appearance& appearance) : appearance_(appearance) {
        setAccessibleName(tr("Legend"));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(&appearance, &Appearance::changed, this, qOverload<>(&QWidget::update));
    }

    QSize sizeHint() const override {
        return {0, static_cast<int>(LegendBar::height(fontMetrics().height()))};
    }

    void show_bar(LegendBar bar) {
        if (bar == bar_) return;
        bar_ = std::move(bar);
        setAccessibleDescription(bar_.description());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), appearance_.theme().canvas);
        bar_.paint(painter, rect(), appearance_.theme());
    }

private:
    const Appearance& appearance_;
    LegendBar bar_;
};

}  // namespace throng::ui
