#pragma once

#include <QString>

class QMenuBar;

namespace throng::ui {

/// Every key that the menus have now, and what the pointer does, as a page of Markdown.
QString shortcut_sheet(const QMenuBar& menus);

}  // namespace throng::ui
