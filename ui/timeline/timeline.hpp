#pragma once

#include "document/document.hpp"
#include "theme/theme.hpp"

#include <QWidget>

namespace throng::ui {

/// The run from its start to the furthest that it has got, with its events. A drag seeks.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline(Document& document, const Appearance& appearance);

    /// Where a moment is drawn.
    double pixel_of(Step step) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Clock clock() const { return Clock(document_.snapshot()->start); }
    double length_in_seconds() const;
    Step step_at(double pixel) const;
    const Plot::Mark* event_near(double pixel) const;
    void seek(Step step);

    Document& document_;
    const Appearance& appearance_;
    std::shared_ptr<const Plot> shown_with_;
};

}  // namespace throng::ui
