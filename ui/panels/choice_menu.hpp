#pragma once

#include "common/strings.hpp"
#include "document/document.hpp"

#include <QMenu>

namespace throng::ui {

/// Fills a menu with a tick for each declaration, kept in step with one of the view's lists.
template <class Declaration>
void list_choices(QMenu& menu, const QString& prefix, const std::vector<Declaration>& declared,
                  Document& document, std::vector<std::size_t> View::* list,
                  void (Document::*choose)(std::size_t, bool)) {
    menu.clear();
    menu.setToolTipsVisible(true);
    for (std::size_t id = 0; id < declared.size(); ++id) {
        QAction* const action = menu.addAction(translated(declared[id].label));
        action->setObjectName(prefix + to_qt(declared[id].key));
        action->setToolTip(plain_tooltip(translated(declared[id].help)));
        action->setCheckable(true);
        const auto tick = [&document, action, list, id] {
            action->setChecked(std::ranges::count(document.view().*list, id) > 0);
        };
        QObject::connect(&document, &Document::view_changed, action, tick);
        QObject::connect(action, &QAction::triggered, action,
                         [&document, choose, id](bool on) { (document.*choose)(id, on); });
        tick();
    }
}

}  // namespace throng::ui
