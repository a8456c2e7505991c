#include "timeline/timeline.hpp"

#include "common/strings.hpp"
#include "plot/curves.hpp"
#include "timeline/event_list.hpp"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace throng::ui {
namespace {

constexpr double end_margin = 10;
/// A click this many pixels from an event goes to it exactly.
constexpr double event_reach = 4;

}  // namespace

Timeline::Timeline(Document& document, const Appearance& appearance)
    : document_(document), appearance_(appearance) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(
        tr("The arrow keys move by a second, Page Up and Page Down by ten, and Home and End to the "
           "ends."));
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(80, 22);
    // At the pace of the charts, since a finer movement would not be seen.
    connect(&document, &Document::snapshot_changed, this, [this] {
        if (std::exchange(shown_with_, document_.snapshot()->plot) != document_.snapshot()->plot)
            update();
    });
    connect(&appearance, &Appearance::changed, this, qOverload<>(&QWidget::update));
}

/// It grows in jumps, as the charts do.
double Timeline::length_in_seconds() const {
    const Snapshot& snapshot = *document_.snapshot();
    return time_axis(clock().seconds_at(std::max(snapshot.reach, snapshot.destination.value_or(0))))
        .high;
}

double Timeline::pixel_of(Step step) const {
    return std::lerp(end_margin, width() - end_margin,
                     clock().seconds_at(step) / length_in_seconds());
}

Step Timeline::step_at(double pixel) const {
    return clock().steps_in(length_in_seconds() * (pixel - end_margin) /
                            (width() - 2 * end_margin));
}

const Plot::Mark* Timeline::event_near(double pixel) const {
    const std::vector<Plot::Mark>& events = document_.snapshot()->plot->events;
    const auto distance = [&](const Plot::Mark& mark) {
        return std::abs(pixel_of(clock().steps_in(mark.place)) - pixel);
    };
    const auto nearest = std::ranges::min_element(events, {}, distance);
    return nearest != events.end() && distance(*nearest) <= event_reach ? &*nearest : nullptr;
}

void Timeline::seek(Step step) {
    document_.seek(std::clamp<Step>(step, 0, document_.snapshot()->reach));
    update();
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const Plot::Mark* const mark = event_near(help.x());
    QToolTip::showText(
        help.globalPos(),
        plain_tooltip(mark != nullptr ? event_in_words(*mark)
                                      : tr("Drag to rewind. A change made in the past starts a new "
                                           "future, and undo brings the old one back.")),
        this);
    return true;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = appearance_.theme();
    const double middle = std::round(height() * 0.6);
    const double now = pixel_of(document_.sought_step());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [end, colour] :
         {std::pair{width() - end_margin, theme.raised},
          {pixel_of(document_.snapshot()->reach), theme.colour_of(Ink::Outline)},
          {now, theme.accent}}) {
        painter.setPen(QPen(colour, 4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(end_margin, middle, end, middle));
    }
    painter.setPen(QPen(theme.panel, 2));
    painter.setBrush(hasFocus() ? theme.text : theme.accent);
    painter.drawEllipse(QPointF(now, middle), 7, 7);

    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.highlight);
    double last = 0;
    for (const Plot::Mark& mark : document_.snapshot()->plot->events) {
        const double x = std::round(pixel_of(clock().steps_in(mark.place)));
        if (std::exchange(last, x) != x)
            painter.drawPolygon(
                QPolygonF({{x - 4, middle - 11}, {x + 4, middle - 11}, {x, middle - 4}}));
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    const Plot::Mark* const mark = event_near(event->position().x());
    seek(mark != nullptr ? clock().steps_in(mark->place) : step_at(event->position().x()));
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    seek(step_at(event->position().x()));
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const Step now = document_.sought_step();
    // A recording's frames may be many seconds apart.
    const auto stride = [this](double seconds) {
        return std::max<Step>(1, clock().steps_in(seconds));
    };
    switch (event->key()) {
        case Qt::Key_Left: seek(now - stride(1)); break;
        case Qt::Key_Right: seek(now + stride(1)); break;
        case Qt::Key_PageUp: seek(now - stride(10)); break;
        case Qt::Key_PageDown: seek(now + stride(10)); break;
        case Qt::Key_Home: seek(0); break;
        case Qt::Key_End: seek(document_.snapshot()->reach); break;
        default: QWidget::keyPressEvent(event);
    }
}

}  // namespace throng::ui
