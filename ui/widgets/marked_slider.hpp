#pragma once

#include <QSlider>

#include <optional>

namespace throng::ui {

/// A slider that can point out one place on its groove, with a label beneath.
class MarkedSlider : public QSlider {
    Q_OBJECT
    Q_PROPERTY(QColor mark_colour MEMBER mark_colour_)

public:
    struct Mark {
        /// From 0 at the left to 1 at the right.
        double share = 0;
        QString label;
    };

    MarkedSlider() : QSlider(Qt::Horizontal) {}

    void set_mark(std::optional<Mark> mark);
    const std::optional<Mark>& mark() const { return mark_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Mark> mark_;
    QColor mark_colour_;
};

}  // namespace throng::ui
