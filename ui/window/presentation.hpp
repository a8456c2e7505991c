#pragma once

#include "document/document.hpp"
#include "window/dock_layout.hpp"

#include <QMainWindow>

namespace throng::ui {

/// The window on a projector: full screen, in large type, with only what a class needs to see.
class Presentation : public QObject {
    Q_OBJECT

public:
    /// Its commands go in `menu`.
    Presentation(QMainWindow& window, Document& document, DockLayout& docks, QMenu& menu);

    bool is_on() const { return before_.has_value(); }
    void set_on(bool on);

Q_SIGNALS:
    void changed(bool on);

private:
    void show_chrome(bool shown);
    void choose_panels();

    QMainWindow& window_;
    Document& document_;
    DockLayout& docks_;
    QAction* toggle_;
    QAction* leave_;
    /// How the window was, to go back to.
    std::optional<Qt::WindowStates> before_;
};

}  // namespace throng::ui
