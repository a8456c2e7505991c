#pragma once

#include "document/document.hpp"

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace throng::ui {

/// Over the viewport, and never in the way: a replay's progress, why a step is slow, or a notice.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(Document& document);

private:
    bool is_waiting() const;
    void refresh();

    Document& document_;
    QLabel* text_;
    QProgressBar* progress_;
    QPushButton* button_;
    QStringList notices_;
};

}  // namespace throng::ui
