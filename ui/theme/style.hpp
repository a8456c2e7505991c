#pragma once

#include <QIcon>

namespace throng::ui {

/// Sets the application's widget style, and how its widgets share the keyboard and the wheel.
void install_style();

/// One of resources/icons, drawn in whatever colour text has at the time.
QIcon icon(const QString& name);

}  // namespace throng::ui
