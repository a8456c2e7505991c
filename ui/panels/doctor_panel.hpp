#pragma once

#include "document/lesson_player.hpp"

#include <QFrame>

class QLabel;
class QMenu;
class QPushButton;

namespace throng::ui {

/// Beneath the parameters: what has gone wrong, why, and one fix. Otherwise a single quiet line.
class DoctorPanel : public QFrame {
    Q_OBJECT

public:
    /// Its commands go in `menu` too.
    DoctorPanel(Document& document, const LessonPlayer& player, QMenu& menu);

private:
    void list_ailments();
    void refresh();
    std::optional<Diagnosis> diagnosis() const;

    Document& document_;
    const LessonPlayer& player_;
    QAction* cure_;
    QMenu* muting_;
    QLabel* headline_;
    QWidget* details_;
    QLabel* reason_;
    QLabel* fix_;
    std::optional<Diagnosis> shown_;
};

}  // namespace throng::ui
