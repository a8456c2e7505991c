// What is round a figure's data: its title, legend, axes and colour bar.

#include "painting/figure_painter.hpp"

#include "painting/data_painter.hpp"
#include "strings.hpp"
#include "viewport/legend_bar.hpp"

#include <algorithm>

namespace throng::ui {
namespace {

using Style = Plot::Style;

FigureAxes fit_axes(const Diagram& diagram, const FigureStyle& style) {
    if (const auto& map = diagram.heat_map) {
        return {Ruler::fitted(diagram.across, map->columns, Ruler::Fit::Cells, style.across),
                Ruler::fitted(diagram.up, map->rows, Ruler::Fit::Cells, style.up)};
    }
    std::vector<double> places;
    for (const Plot::Curve& curve : diagram.curves) {
        if (curve.style == Style::Theory) continue;
        for (const Vec2 point : curve.points) places.push_back(point.x);
    }
    const Ruler across =
        Ruler::fitted(diagram.across, places,
                      diagram.clock ? Ruler::Fit::Tight : Ruler::Fit::Padded, style.across);

    std::vector<double> values;
    for (const Plot::Curve& curve : diagram.curves) {
        for (std::size_t index = 0; index < curve.points.size(); ++index) {
            const auto [x, y] = curve.points[index];
            if (!across.range.contains(x)) continue;
            values.push_back(y);
            if (!curve.spread.empty() && !diagram.up.range)
                values.push_back(y + curve.spread[index]);
        }
    }
    // Rounding may leave a reading a hair outside its limits, which is no reason for a longer axis.
    if (diagram.up.range && !style.up.logarithmic) values.clear();
    return {across, Ruler::fitted(diagram.up, values, Ruler::Fit::Round, style.up)};
}

/// Each step draws at an edge of the room that is left, and takes that edge away.
class FigurePainter {
public:
    FigurePainter(QPainter& painter, const QRectF& box, const Theme& theme)
        : painter_(painter),
          theme_(theme),
          metrics_(metrics_of(painter)),
          line_(metrics_.height()),
          room_(box.adjusted(0.4 * line_, 0.4 * line_, -0.9 * line_, -0.3 * line_)) {}

    FigureAxes paint(const Diagram& diagram, const FigureStyle& style) {
        FigureAxes axes = fit_axes(diagram, style);
        const QString across_title = style.across.title.value_or(translated(diagram.across.title));
        const QString up_title = style.up.title.value_or(translated(diagram.up.title));
        paint_title(style.title);
        if (style.names_curves) paint_legend(diagram);
        room_.adjust(up_title.isEmpty() ? 0 : 1.35 * line_, 0.5 * line_, 0,
                     (across_title.isEmpty() ? -1.4 : -2.6) * line_);
        room_.setHeight(std::max(room_.height(), 1.0));

        const Ruler colours =
            diagram.heat_map ? paint_colour_bar(*diagram.heat_map, style.colour) : Ruler();
        axes.up.pixels = {room_.bottom(), room_.top()};
        const std::vector<Ruler::Tick> up_ticks = axes.up.ticks(1.7 * line_);
        write_upright(up_title, room_.left() - 0.85 * line_);
        room_.setLeft(
            std::min(room_.left() + widest_of(up_ticks) + 0.55 * line_, room_.right() - 1));
        axes.across.pixels = {room_.left(), room_.right()};
        const std::vector<Ruler::Tick> across_ticks =
            axes.across.ticks(std::max(3 * line_, widest_of(axes.across.ticks(3 * line_)) + line_));

        if (!diagram.heat_map) paint_grid(axes, across_ticks, up_ticks);
        const DataPainter data(painter_, axes, theme_);
        diagram.heat_map ? data.paint_cells(*diagram.heat_map, colours)
                         : data.paint_curves(diagram, style);
        paint_axes(axes, across_ticks, up_ticks);
        write(across_title, {room_.center().x(), room_.bottom() + 2.05 * line_}, 0.5);
        return axes;
    }

private:
    double widest_of(std::span<const Ruler::Tick> ticks) const {
        double widest = 0;
        for (const Ruler::Tick& tick : ticks)
            widest = std::max(widest, metrics_.horizontalAdvance(tick.label));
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

    void write_upright(const QString& text, double x) const {
        painter_.save();
        painter_.translate(x, room_.center().y());
        painter_.rotate(-90);
        write(metrics_.elidedText(text, Qt::ElideRight, room_.height() + 3 * line_), {}, 0.5);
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
        painter_.drawText(room_, flags, title);
        room_.setTop(painter_.boundingRect(room_, flags, title).bottom() + 0.1 * line_);
        painter_.setFont(plain);
    }

    /// In rows above the data, where it covers none.
    void paint_legend(const Diagram& diagram) {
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
            if (curve.style == Style::Singles)
                add(QCoreApplication::translate("Figure", "Each run"), curve);
            add(curve.label.empty() && !curve.spread.empty() ? to_qt(diagram.band_label)
                                                             : to_qt(curve.label),
                curve);
        }
        for (const Plot::Curve& curve : diagram.curves) add(to_qt(curve.label), curve);
        add(to_qt(diagram.band_label), {.tone = category_tone(category_count - 1), .spread = {0}});
        if (!written.empty()) room_.setTop(next.y() + line_ / 2);
    }

    Ruler paint_key(std::span<const std::string> names) {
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
        Ruler tones;
        tones.range = {0, 1};
        tones.pixels = {category_tone(0), category_tone(1)};
        return tones;
    }

    Ruler paint_colour_bar(const Diagram::HeatMap& map, const AxisStyle& style) {
        if (!map.colour.names.empty()) return paint_key(map.colour.names);
        std::vector<double> values;
        for (const Reading cell : map.cells) {
            if (cell) values.push_back(*cell);
        }
        Ruler ruler = Ruler::fitted(
            map.colour, values, map.colour.range ? Ruler::Fit::Tight : Ruler::Fit::Round, style);
        ruler.pixels = {room_.bottom(), room_.top()};
        const std::vector<Ruler::Tick> ticks = ruler.ticks(1.7 * line_);
        write_upright(style.title.value_or(translated(map.colour.title)), room_.right());
        const QRectF bar(room_.right() - widest_of(ticks) - 2.1 * line_, room_.top(), 0.8 * line_,
                         room_.height());
        paint_colours(painter_, bar, theme_, ColourMap::Sequential);
        for (const auto& [value, label] : ticks)
            write(label, {bar.right() + 0.35 * line_, ruler.pixel(value)}, 0);
        room_.setRight(bar.left() - 0.8 * line_);
        ruler.pixels = {0, 1};
        return ruler;
    }

    void paint_grid(const FigureAxes& axes, std::span<const Ruler::Tick> across,
                    std::span<const Ruler::Tick> up) const {
        painter_.setPen(QPen(theme_.raised, line_ / 20));
        for (const auto& [value, label] : across) {
            const double x = axes.across.pixel(value);
            if (!label.isEmpty()) painter_.drawLine(QLineF(x, room_.top(), x, room_.bottom()));
        }
        for (const auto& [value, label] : up) {
            const double y = axes.up.pixel(value);
            if (!label.isEmpty()) painter_.drawLine(QLineF(room_.left(), y, room_.right(), y));
        }
    }

    void paint_axes(const FigureAxes& axes, std::span<const Ruler::Tick> across,
                    std::span<const Ruler::Tick> up) const {
        const auto length_of = [&](const QString& label) {
            return (label.isEmpty() ? 0.13 : 0.25) * line_;
        };
        QList<QLineF> lines{{room_.topLeft(), room_.bottomLeft()},
                            {room_.bottomLeft(), room_.bottomRight()}};
        // A label that would run into the one before is left out.
        double taken_to = -1e9;
        for (const auto& [value, label] : across) {
            const QPointF foot(axes.across.pixel(value), room_.bottom());
            lines << QLineF(foot, foot + QPointF(0, length_of(label)));
            const double half = metrics_.horizontalAdvance(label) / 2;
            if (label.isEmpty() || foot.x() - half < taken_to) continue;
            write(label, foot + QPointF(0, 0.85 * line_), 0.5);
            taken_to = foot.x() + half + 0.3 * line_;
        }
        taken_to = 1e9;
        for (const auto& [value, label] : up) {
            const QPointF foot(room_.left(), axes.up.pixel(value));
            lines << QLineF(foot, foot - QPointF(length_of(label), 0));
            if (label.isEmpty() || foot.y() > taken_to) continue;
            write(label, foot - QPointF(0.5 * line_, 0), 1);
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
Range reach_of(const Ruler& ruler, std::span<const double> values, std::size_t index) {
    const double middle = ruler.pixel(values[index]);
    const bool has_lower = index > 0 && ruler.can_show(values[index - 1]);
    const bool has_higher = index + 1 < values.size();
    if (!has_lower && !has_higher) return ruler.pixels;
    const double lower =
        has_lower ? ruler.pixel(values[index - 1]) : 2 * middle - ruler.pixel(values[index + 1]);
    const double higher = has_higher ? ruler.pixel(values[index + 1]) : 2 * middle - lower;
    return {(lower + middle) / 2, (middle + higher) / 2};
}

}  // namespace

QRectF FigureAxes::cell(const Diagram::HeatMap& map, std::size_t column, std::size_t row) const {
    if (!across.can_show(map.columns[column]) || !up.can_show(map.rows[row])) return {};
    const Range wide = reach_of(across, map.columns, column);
    const Range high = reach_of(up, map.rows, row);
    return QRectF(QPointF(wide.low, high.high), QPointF(wide.high, high.low)) & area();
}

FigureAxes paint_figure(QPainter& painter, const QRectF& box, const Diagram& diagram,
                        const FigureStyle& style, const Theme& theme) {
    return FigurePainter(painter, box, theme).paint(diagram, style);
}

}  // namespace throng::ui
