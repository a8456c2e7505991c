#pragma once

#include "document/document.hpp"

#include <QWidget>

class QLabel;

namespace throng::ui {

/// Above the viewport: the frame's caption and, before a class, the clock and whether it is paused.
/// It takes no room when it has nothing to say.
class Caption : public QWidget {
    Q_OBJECT

public:
    explicit Caption(const Document& document);

    void set_presenting(bool presenting);

private:
    void refresh();

    const Document& document_;
    QLabel* words_;
    QLabel* paused_;
    QLabel* clock_;
    bool presenting_ = false;
    std::shared_ptr<const Plot> shown_with_;
};

}  // namespace throng::ui
