#pragma once

#include "base/function_ref.hpp"

#include <QProcess>

// All in the window that differs between systems.

namespace throng::ui {

/// Calls `make_application` so that windows can be opened. Where none can, it throws
/// std::runtime_error or ends the program, with advice.
void start_on_display(FunctionRef<void()> make_application);
/// Calls it so that pictures can be drawn with no display, and whatever the desktop's settings.
void start_without_display(FunctionRef<void()> make_application);

/// Keeps Ctrl+C from reaching it, and it from opening a console.
void detach_from_terminal(QProcess& process);
/// The command by which a user gets a program, as a rule.
QString install_command(const QString& package);

}  // namespace throng::ui
