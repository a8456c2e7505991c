#pragma once

#include "document/document.hpp"

#include <QWidget>

namespace throng::ui {

/// Blacks out a window on B or the full stop, which is what a clicker's third button sends. The run
/// waits, and any key or click brings it back and does nothing else.
class BlankScreen : public QWidget {
    Q_OBJECT

public:
    BlankScreen(QWidget& window, Document& document);

    /// Whether the keys work.
    void set_armed(bool armed);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void set_blank(bool blank);

    Document& document_;
    bool was_playing_ = false;
};

}  // namespace throng::ui
