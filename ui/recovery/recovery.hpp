#pragma once

#include "recovery/autosave.hpp"

namespace throng::ui {

/// Keeps this window's unsaved work, and offers back that of windows that never closed.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, FileCommands& files, QWidget& window);

    void populate(QMenu& menu);
    /// Asks about the latest work that was left behind. False if there is none.
    bool offer();
    /// The window is closing, with the user's consent.
    void finish() { autosave_.finish(); }

private:
    void recover(const std::shared_ptr<Slot>& slot);

    Document& document_;
    FileCommands& files_;
    QWidget& window_;
    Autosave autosave_;
};

}  // namespace throng::ui
