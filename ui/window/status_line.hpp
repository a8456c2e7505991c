#pragma once

#include "document/document.hpp"

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;

namespace throng::ui {

/// Time, step, agents, and how fast it is all going.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(const Document& document);

    void count_frame() { ++frames_; }

private:
    QLabel* add_field(const QString& widest);
    void refresh();
    void start_counting();

    const Document& document_;
    QLabel* time_;
    QLabel* step_;
    QLabel* agents_;
    QLabel* pace_;

    QElapsedTimer since_refresh_;
    QElapsedTimer counting_;
    Step counted_from_ = 0;
    int frames_ = 0;
};

}  // namespace throng::ui
