#pragma once

#include "common/strings.hpp"
#include "document/document.hpp"

#include <QMenu>

namespace throng::ui {

/// How a menu of ticks is tied to one of the view's lists.
struct Choices {
    Document& document;
    std::vector<std::size_t> View::* list;
    void (Document::*choose)(std::size_t, bool);

    /// A tick that is kept in step with the list.
    void add(QMenu& menu, std::size_t id, const QString& name, const QString& label,
             std::string_view help) const {
        menu.setToolTipsVisible(true);
        QAction* const action = menu.addAction(label);
        action->setObjectName(name);
        action->setToolTip(plain_tooltip(translated(help)));
        action->setCheckable(true);
        const auto tick = [*this, action, id] {
            action->setChecked(std::ranges::count(document.view().*list, id) > 0);
        };
        QObject::connect(&document, &Document::view_changed, action, tick);
        QObject::connect(action, &QAction::triggered, action,
                         [*this, id](bool on) { (document.*choose)(id, on); });
        tick();
    }
};

/// Fills a menu with a tick for each declaration.
template <class Declaration>
void list_choices(QMenu& menu, const QString& prefix, const std::vector<Declaration>& declared,
                  Document& document, std::vector<std::size_t> View::* list,
                  void (Document::*choose)(std::size_t, bool)) {
    menu.clear();
    for (std::size_t id = 0; id < declared.size(); ++id)
        Choices{document, list, choose}.add(menu, id, prefix + to_qt(declared[id].key),
                                            translated(declared[id].label), declared[id].help);
}

}  // namespace throng::ui
