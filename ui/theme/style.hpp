#pragma once

#include <QIcon>
#include <QToolButton>

namespace throng::ui {

/// Sets the application's widget style, and how its widgets share the keyboard and the wheel.
void install_style();

/// Changes which of the style sheet's roles a widget has.
void set_role(QWidget& widget, const char* role);

/// One of resources/icons, drawn in whatever colour text has at the time.
QIcon icon(const QString& name);

/// A flat button that shows only an icon.
QToolButton* icon_button(const QString& icon_name, const QString& description);

}  // namespace throng::ui
