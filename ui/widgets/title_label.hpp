#pragma once

#include "prose/title.hpp"

#include <QLabel>
#include <QPainter>

#include <cmath>

namespace throng::ui {

/// A wrapped label for what a user wrote, with any mathematics in it set.
class TitleLabel : public QLabel {
public:
    TitleLabel() {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setMinimumWidth(1);
    }

    int heightForWidth(int width) const override {
        const Title title(text(), font());
        return title.has_mathematics() ? static_cast<int>(std::ceil(title.size(width).height()))
                                       : QLabel::heightForWidth(width);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        const Title title(text(), font());
        if (!title.has_mathematics()) {
            QLabel::paintEvent(event);
            return;
        }
        QPainter painter(this);
        title.paint(painter, contentsRect(), 0);
    }
};

}  // namespace throng::ui
