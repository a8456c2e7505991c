#include "widgets/marked_slider.hpp"

#include <QPainter>
#include <QStyleOptionSlider>

#include <algorithm>

namespace throng::ui {

void MarkedSlider::set_mark(std::optional<Mark> mark) {
    mark_ = std::move(mark);
    setProperty("marked", mark_.has_value());
    style()->polish(this);
    setMinimumHeight(mark_ ? 16 + fontMetrics().height() : 16);
    update();
}

void MarkedSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    if (!mark_) return;
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRectF handle =
        style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    const double x = handle.width() / 2 + mark_->share * (width() - handle.width());
    const double y = handle.center().y();

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(mark_colour_, 2));
    painter.drawLine(QLineF(x, y - 7, x, y + 7));
    const double text_width = fontMetrics().horizontalAdvance(mark_->label);
    const double left = std::max(0.0, std::min(x - text_width / 2, width() - text_width));
    painter.drawText(QPointF(left, y + 8 + fontMetrics().ascent()), mark_->label);
}

}  // namespace throng::ui
