#pragma once

#include "theme/theme.hpp"

#include <QWidget>

#include <optional>

namespace throng::ui {

/// Beneath the viewport: a scale bar, what the colours mean, and anything left out of the picture.
class LegendStrip : public QWidget {
    Q_OBJECT

public:
    explicit LegendStrip(const Appearance& appearance);

    /// `scale` is in pixels for each world unit.
    void describe(const Frame& frame, double scale, double share_of_agents);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Content {
        std::optional<Legend> legend;
        int bar_pixels = 0;
        QString bar_label;
        QString remark;

        friend bool operator==(const Content&, const Content&) = default;
    };

    /// These return the edge nearest the middle of what they drew.
    int paint_scale_bar(QPainter& painter) const;
    int paint_legend(QPainter& painter, const Legend& legend) const;

    const Appearance& appearance_;
    Content content_;
};

}  // namespace throng::ui
