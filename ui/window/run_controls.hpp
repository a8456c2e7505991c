#pragma once

#include "document/document.hpp"

#include <QObject>

class QAction;
class QLineEdit;
class QMenu;
class QToolBar;

namespace throng::ui {

/// The Run menu and its part of the toolbar: play, step, restart, speed, seed and the model's
/// actions.
class RunControls : public QObject {
    Q_OBJECT

public:
    RunControls(Document& document, QMenu& menu, QToolBar& toolbar);

Q_SIGNALS:
    /// The seed has been entered, and the keyboard is no longer needed.
    void finished_typing();

private:
    void add_speed();
    void add_seed();
    void add_memory_choices();
    void list_model_actions();
    void show_playing();
    void show_seed();
    void submit_seed();

    Document& document_;
    QMenu& menu_;
    QToolBar& toolbar_;
    QAction* play_ = nullptr;
    QLineEdit* seed_ = nullptr;
    QAction* end_of_model_actions_ = nullptr;
    QAction* end_of_menu_ = nullptr;
    QList<QAction*> model_actions_;
};

}  // namespace throng::ui
