#pragma once

#include <QFileDialog>
#include <QMessageBox>

#include <functional>

// Dialogs that delete themselves, and never hold up the program while they are open.

namespace throng::ui {

QMessageBox* message_box(QWidget& parent, QMessageBox::Icon kind, const QString& text,
                         QMessageBox::StandardButtons buttons);
QFileDialog* file_dialog(QWidget& parent, const QString& caption, const QString& folder,
                         const QString& filter);

struct SaveRequest {
    QString caption;
    QString folder;
    /// What to suggest, without its ending.
    QString name;
    QString filter;
    /// The name must have one of these, and is given the first if it has none.
    QStringList endings;
};

/// Calls `chosen` with a path that is free, or that the user has agreed to replace.
void ask_where_to_save(QWidget& parent, const SaveRequest& request,
                       const std::function<void(const QString&)>& chosen);

}  // namespace throng::ui
