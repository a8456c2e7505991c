#pragma once

#include <QFileInfo>
#include <QStringList>

namespace throng::ui {

/// The latest first.
QStringList recent_files();
void remember_file(const QString& path);

/// The experiments in a file's folder, in order of name. The file itself is there even if it has
/// gone.
QStringList files_beside(const QFileInfo& file);

}  // namespace throng::ui
