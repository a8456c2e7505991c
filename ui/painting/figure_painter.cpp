// What is round a figure's data: its title, legend, axes and colour bar.

#include "painting/figure_painter.hpp"

#include "common/strings.hpp"
#include "painting/data_painter.hpp"
#include "painting/legend_bar.hpp"
#include "prose/title.hpp"

#include <algorithm>

namespace throng::ui {
namespace {

using Style = Plot::Style;

FigureAxes fit_axes(const Diagram& diagram, const FigureStyle& style) {
    if (const auto& map = diagram.heat_map) {
        return {
            AxisScale::fitted(diagram.across, map->columns, AxisScale::Fit::Cells, style.across),
            AxisScale::fitted(diagram.up, map->rows, AxisScale::Fit::Cells, style.up)};
    }
    const AxisScale across = scale_across(diagram, style.across);
    return {across, scale_up(diagram, across.range, usual_fit(diagram), style.up)};
}

QString title_of(const Diagram::Axis& axis, const AxisStyle& style) {
    return style.title ? to_qt(*style.title) : translated(axis.title);
}

/// Each step draws at an edge of the room that is left, and takes that edge away.
class FigurePainter {
public:
    FigurePainter(QPainter& painter, const QRectF& box, const Theme& theme)
        : painter_(painter),
          theme_(theme),
          metrics_(metrics_of(painter)),
          line_(metrics_.height()),
          room_(box.adjusted(0.4 * line_, 0.4 * line_, -1.2 * line_, -0.3 * line_)) {}

    FigureAxes paint(const Diagram& diagram, const FigureStyle& style) {
        FigureAxes axes = fit_axes(diagram, style);
        const QString across_title = title_of(diagram.across, style.across);
        const QString up_title = title_of(diagram.up, style.up);
        paint_title(style.title);
        if (style.names_curves) paint_legend(diagram);
        room_.adjust(up_title.isEmpty() ? 0 : 1.35 * line_ + excess_of(up_title), 0.5 * line_, 0,
                     (across_title.isEmpty() ? -1.4 : -2.6) * line_ - excess_of(across_title));
        room_.setHeight(std::max(room_.height(), 1.0));

        const AxisScale colours =
            diagram.heat_map ? paint_colour_bar(*diagram.heat_map, style.colour) : AxisScale();
        axes.up.pixels = {room_.bottom(), room_.top()};
        const std::vector<AxisScale::Tick> up_ticks = axes.up.ticks(1.7 * line_);
        write_upright(up_title, room_.left() - 0.85 * line_ - excess_of(up_title) / 2);
        room_.setLeft(
            std::min(room_.left() + widest_of(up_ticks) + 0.55 * line_, room_.right() - 1));
        axes.across.pixels = {room_.left(), room_.right()};
        const std::vector<AxisScale::Tick> across_ticks =
            axes.across.ticks(std::max(3 * line_, widest_of(axes.across.ticks(3 * line_)) + line_));

        if (!diagram.heat_map) paint_grid(axes, across_ticks, up_ticks);
        const DataPainter data(painter_, axes, theme_);
        if (diagram.heat_map) data.paint_cells(*diagram.heat_map, colours);
        data.paint_curves(diagram, style);
        paint_axes(axes, across_ticks, up_ticks);
        write_title(
            across_title,
            {room_.center().x(), room_.bottom() + 2.05 * line_ + excess_of(across_title) / 2},
            room_.width() + 2 * line_);
        if (!diagram.remark.empty())
            write(
                to_qt(diagram.remark),
                {room_.right(), room_.bottom() - 0.7 * line_ -
                                    (diagram.has(Style::Bars) ? room_.height() - 1.4 * line_ : 0)},
                1);
        return axes;
    }

private:
    double widest_of(std::span<const AxisScale::Tick> ticks) const {
        double widest = 0;
        for (const AxisScale::Tick& tick : ticks)
            widest = std::max(widest, metrics_.horizontalAdvance(translated(tick.label)));
        return widest;
    }

    /// `share` of the text's width goes to the left of the point, which is at half its height.
    void write(const QString& text, QPointF point, double share) const {
        if (text.isEmpty()) return;
        painter_.setPen(theme_.text);
        painter_.drawText(point + QPointF(-share * metrics_.horizontalAdvance(text),
                                          metrics_.ascent() - line_ / 2),
                          text);
    }

    Title as_title(const QString& text) const { return {text, painter_.font(), painter_.device()}; }

    /// How much higher than a line of text it is.
    double excess_of(const QString& title) const {
        return std::max(0.0, as_title(title).size(1e6).height() - line_);
    }

    /// An axis's, centred on a point.
    void write_title(const QString& text, QPointF point, double longest) const {
        const Title title = as_title(text);
        if (!title.has_mathematics()) {
            write(metrics_.elidedText(text, Qt::ElideRight, longest), point, 0.5);
            return;
        }
        const QSizeF size = title.size(1e6);
        const double shrink = std::min(1.0, longest / size.width());
        painter_.save();
        painter_.setPen(theme_.text);
        painter_.translate(point);
        painter_.scale(shrink, shrink);
        title.paint(painter_, {-size.width(), -size.height() / 2, 2 * size.width(), size.height()},
                    0.5);
        painter_.restore();
    }

    void write_upright(const QString& text, double x) const {
        painter_.save();
        painter_.translate(x, room_.center().y());
        painter_.rotate(-90);
        write_title(text, {}, room_.height() + 3 * line_);
        painter_.restore();
    }

    void paint_title(const QString& title) {
        if (title.isEmpty()) return;
        const QFont plain = painter_.font();
        QFont bold = plain;
        bold.setBold(true);
        painter_.setFont(bold);
        painter_.setPen(theme_.text);
        const int flags = Qt::AlignHCenter | Qt::TextWordWrap;
        if (const Title set = as_title(title); set.has_mathematics()) {
            set.paint(painter_, room_, 0.5);
            room_.setTop(room_.top() + set.size(room_.width()).height() + 0.1 * line_);
        } else {
            painter_.drawText(room_, flags, title);
            room_.setTop(painter_.boundingRect(room_, flags, title).bottom() + 0.1 * line_);
        }
        painter_.setFont(plain);
    }

    /// In rows above the data, where it covers none.
    void paint_legend(const Diagram& diagram) {
        if (diagram.curves.size() == 1 && diagram.band_label.empty() && !diagram.heat_map) return;
        QStringList written;
        const double left = room_.left() + 2.5 * line_;
        QPointF next(left, room_.top() + line_ / 2);
        const auto add = [&](const QString& label, const Plot::Curve& curve) {
            if (label.isEmpty() || written.contains(label)) return;
            written << label;
            const double width = 2 * line_ + metrics_.horizontalAdvance(label);
            if (next.x() > left && next.x() + width > room_.right())
                next = {left, next.y() + 1.1 * line_};
            DataPainter::paint_sample(painter_,
                                      {next.x(), next.y() - 0.3 * line_, 1.6 * line_, 0.6 * line_},
                                      curve, diagram, theme_);
            write(label, next + QPointF(2 * line_, 0), 0);
            next.rx() += width + line_;
        };
        for (const Plot::Curve& curve : diagram.curves) {
            if (curve.style == Style::Theory) continue;
            if (curve.style == Style::Singles && curve.label.empty())
                add(QCoreApplication::translate("Figure", "Each run"), curve);
            QString unnamed = curve.spread.empty() ? QString() : to_qt(diagram.band_label);
            if (unnamed.isEmpty() && curve.style != Style::Singles && diagram.has(Style::Theory))
                unnamed = QCoreApplication::translate("Figure", "Measured");
            add(curve.label.empty() ? unnamed : to_qt(curve.label), curve);
        }
        for (const Plot::Curve& curve : diagram.curves) add(to_qt(curve.label), curve);
        add(to_qt(diagram.band_label), {.tone = category_tone(category_count - 1), .spread = {0}});
        if (!written.empty()) room_.setTop(next.y() + line_ / 2);
    }

    AxisScale paint_key(std::span<const std::string> names) {
        double widest = 0;
        for (const std::string& name : names)
            widest = std::max(widest, metrics_.horizontalAdvance(translated(name)));
        QRectF swatch(room_.right() - widest - 0.8 * line_, room_.top(), line_, line_);
        room_.setRight(swatch.left() - 0.8 * line_);
        const auto colours = palette_of(theme_, ColourMap::Categories);
        for (int category = 0; category < std::ssize(names); ++category) {
            painter_.fillRect(swatch, colours[shade_of(category_tone(category))]);
            write(translated(names[category]), {swatch.right() + 0.35 * line_, swatch.center().y()},
                  0);
            swatch.translate(0, 1.5 * line_);
        }
        AxisScale tones;
        tones.range = {0, 1};
        tones.pixels = {category_tone(0), category_tone(1)};
        return tones;
    }

    AxisScale paint_colour_bar(const Diagram::HeatMap& map, const AxisStyle& style) {
        if (!map.colour.names.empty()) return paint_key(map.colour.names);
        std::vector<double> values;
        for (const Reading cell : map.cells) {
            if (cell) values.push_back(*cell);
        }
        AxisScale scale = AxisScale::fitted(
            map.colour, values, map.colour.range ? AxisScale::Fit::Tight : AxisScale::Fit::Round,
            style);
        scale.pixels = {room_.bottom(), room_.top()};
        const std::vector<AxisScale::Tick> ticks = scale.ticks(1.7 * line_);
        write_upright(title_of(map.colour, style), room_.right());
        const QRectF bar(room_.right() - widest_of(ticks) - 2.1 * line_, room_.top(), 0.8 * line_,
                         room_.height());
        paint_colours(painter_, bar, theme_, ColourMap::Sequential);
        for (const auto& [value, label] : ticks)
            write(translated(label), {bar.right() + 0.35 * line_, scale.pixel(value)}, 0);
        room_.setRight(bar.left() - 0.8 * line_);
        scale.pixels = {0, 1};
        return scale;
    }

    void paint_grid(const FigureAxes& axes, std::span<const AxisScale::Tick> across,
                    std::span<const AxisScale::Tick> up) const {
        painter_.setPen(QPen(theme_.raised, line_ / 20));
        for (const auto& [value, label] : across) {
            const double x = axes.across.pixel(value);
            if (!label.empty()) painter_.drawLine(QLineF(x, room_.top(), x, room_.bottom()));
        }
        for (const auto& [value, label] : up) {
            const double y = axes.up.pixel(value);
            if (!label.empty()) painter_.drawLine(QLineF(room_.left(), y, room_.right(), y));
        }
    }

    void paint_axes(const FigureAxes& axes, std::span<const AxisScale::Tick> across,
                    std::span<const AxisScale::Tick> up) const {
        const auto length_of = [&](const std::string& label) {
            return (label.empty() ? 0.13 : 0.25) * line_;
        };
        QList<QLineF> lines{{room_.topLeft(), room_.bottomLeft()},
                            {room_.bottomLeft(), room_.bottomRight()}};
        // A label that would run into the one before is left out.
        double taken_to = -1e9;
        for (const auto& [value, label] : across) {
            const QPointF foot(axes.across.pixel(value), room_.bottom());
            lines << QLineF(foot, foot + QPointF(0, length_of(label)));
            const double half = metrics_.horizontalAdvance(translated(label)) / 2;
            if (label.empty() || foot.x() - half < taken_to) continue;
            write(translated(label), foot + QPointF(0, 0.85 * line_), 0.5);
            taken_to = foot.x() + half + 0.3 * line_;
        }
        taken_to = 1e9;
        for (const auto& [value, label] : up) {
            const QPointF foot(room_.left(), axes.up.pixel(value));
            lines << QLineF(foot, foot - QPointF(length_of(label), 0));
            if (label.empty() || foot.y() > taken_to) continue;
            write(translated(label), foot - QPointF(0.5 * line_, 0), 1);
            taken_to = foot.y() - 0.8 * line_;
        }
        painter_.setPen(QPen(theme_.muted_text, line_ / 16));
        painter_.drawLines(lines);
    }

    QPainter& painter_;
    const Theme& theme_;
    QFontMetricsF metrics_;
    double line_;
    QRectF room_;
};

/// From half way to the one before to half way to the one after, in pixels.
Range reach_of(const AxisScale& scale, std::span<const double> values, std::size_t index) {
    const double middle = scale.pixel(values[index]);
    const bool has_lower = index > 0 && scale.can_show(values[index - 1]);
    const bool has_higher = index + 1 < values.size();
    if (!has_lower && !has_higher) return scale.pixels;
    const double lower =
        has_lower ? scale.pixel(values[index - 1]) : 2 * middle - scale.pixel(values[index + 1]);
    const double higher = has_higher ? scale.pixel(values[index + 1]) : 2 * middle - lower;
    return {(lower + middle) / 2, (middle + higher) / 2};
}

}  // namespace

QRectF FigureAxes::cell(const Diagram::HeatMap& map, std::size_t column, std::size_t row) const {
    if (!across.can_show(map.columns[column]) || !up.can_show(map.rows[row])) return {};
    const Range wide = reach_of(across, map.columns, column);
    const Range high = reach_of(up, map.rows, row);
    return QRectF(QPointF(wide.low, high.high), QPointF(wide.high, high.low)) & area();
}

QString problem_in(const FigureStyle& style) {
    QString problem = Title(style.title, QFont()).problem();
    for (const AxisStyle* axis : {&style.across, &style.up, &style.colour}) {
        if (problem.isEmpty()) problem = Title(to_qt(axis->title.value_or("")), QFont()).problem();
    }
    return problem;
}

FigureAxes paint_figure(QPainter& painter, const QRectF& box, const Diagram& diagram,
                        const FigureStyle& style, const Theme& theme) {
    return FigurePainter(painter, box, theme).paint(diagram, style);
}

}  // namespace throng::ui
