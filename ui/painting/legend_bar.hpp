#pragma once

#include "experiment/variants.hpp"
#include "session/pane.hpp"
#include "theme/theme.hpp"

#include <QCoreApplication>

class QPainter;

namespace throng::ui {

/// Beneath a view: a scale bar, what the colours mean, and anything left out of the picture.
class LegendBar {
    Q_DECLARE_TR_FUNCTIONS(LegendBar)

public:
    LegendBar() = default;
    /// `scale` is in pixels for each world unit.
    LegendBar(std::span<const Pane> panes, RunId focus, double scale, double share_of_agents = 1);

    void leave_out_colours() { legend_.reset(); }
    /// For text whose lines are this high.
    static double height(double line);
    void paint(QPainter& painter, const QRectF& box, const Theme& theme) const;
    QString description() const { return (legend_ ? title_ + ". " : "") + remark_; }

    friend bool operator==(const LegendBar&, const LegendBar&) = default;

private:
    /// These return the edge nearest the middle of what they drew.
    double paint_scale(QPainter& painter, const Theme& theme) const;
    double paint_legend(QPainter& painter, const Legend& legend, double width,
                        const Theme& theme) const;

    std::optional<Legend> legend_;
    QString title_;
    double scale_pixels_ = 0;
    QString scale_label_;
    QString remark_;
};

/// Fills a box with the first `share` of a colour map, from left to right or else upwards.
void paint_colours(QPainter& painter, const QRectF& box, const Theme& theme, ColourMap map,
                   double share = 1);

}  // namespace throng::ui
