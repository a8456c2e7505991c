#include "help/shortcut_sheet.hpp"

#include <QMenu>
#include <QMenuBar>

namespace throng::ui {
namespace {

QString label_of(const QAction& action) {
    return action.text().remove('&').remove(QChar(0x2026));
}

QString rows_of(const QMenu& menu) {
    QString rows;
    QList<QAction*> actions = menu.actions();
    while (!actions.empty()) {
        const QAction* const action = actions.takeFirst();
        if (!action->isVisible()) continue;
        if (const QMenu* const inner = QMenu::menuInAction(action))
            actions = inner->actions() + actions;
        if (action->shortcut().isEmpty()) continue;
        rows += QString("| `%1` | %2 |\n")
                    .arg(action->shortcut().toString(QKeySequence::NativeText), label_of(*action));
    }
    return rows;
}

}  // namespace

QString shortcut_sheet(const QMenuBar& menus) {
    QString sheet = "# " + QMenuBar::tr("Shortcuts") + "\n\n" +
                    QMenuBar::tr(
                        "These are for the model that is open. Tab reaches every control, "
                        "and Alt with an underlined letter opens a menu.\n\n"
                        "| In the view | |\n|---|---|\n"
                        "| Click | Inspect an agent |\n"
                        "| Drag | Pan, or move the agent that is inspected |\n"
                        "| Wheel | Zoom |\n"
                        "| Arrow keys | Pan |\n"
                        "| `Esc` | Stop presenting |\n");
    for (const QAction* heading : menus.actions()) {
        const QString rows = heading->isVisible() ? rows_of(*QMenu::menuInAction(heading)) : "";
        if (!rows.isEmpty()) sheet += "| **" + label_of(*heading) + "** | |\n" + rows;
    }
    return sheet;
}

}  // namespace throng::ui
