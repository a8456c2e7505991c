#pragma once

#include "theme/style.hpp"

#include <QAction>
#include <QMenu>
#include <QToolButton>

namespace throng::ui {

struct ActionText {
    /// By which a program, such as a test, can find the action.
    QString name;
    QString label;
    QList<QKeySequence> shortcuts;
    QString icon_name;
    QString help;
};

template <class Handler>
QAction* add_action(QMenu& menu, const ActionText& text, Handler handler) {
    QAction* const action = menu.addAction(text.label);
    action->setObjectName(text.name);
    action->setShortcuts(text.shortcuts);
    if (!text.icon_name.isEmpty()) action->setIcon(icon(text.icon_name));
    action->setIconVisibleInMenu(false);
    if (!text.help.isEmpty()) {
        action->setToolTip(QAction::tr("%1 (%2)").arg(
            text.help, action->shortcut().toString(QKeySequence::NativeText)));
    }
    QObject::connect(action, &QAction::triggered, action, std::move(handler));
    return action;
}

/// A flat button that is there only while its action is.
inline QToolButton* button_for(QAction& action) {
    auto* const button = new QToolButton;
    button->setDefaultAction(&action);
    button->setAccessibleName(action.toolTip());
    QObject::connect(&action, &QAction::visibleChanged, button,
                     [button, &action] { button->setVisible(action.isVisible()); });
    return button;
}

}  // namespace throng::ui
