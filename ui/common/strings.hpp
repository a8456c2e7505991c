#pragma once

#include <QCoreApplication>
#include <QFile>
#include <QFontMetricsF>
#include <QPainter>
#include <QString>

#include <filesystem>
#include <string>
#include <string_view>

namespace throng::ui {

inline QString to_qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label or sentence from a model's declarations.
inline QString translated(std::string_view text) {
    return QCoreApplication::translate("Models", std::string(text).c_str());
}

inline std::filesystem::path to_path(const QString& path) {
    return QFile(path).filesystemFileName();
}

inline QString path_to_qt(const std::filesystem::path& path) {
    return QFile(path).fileName();
}

/// Tooltips take anything that looks like HTML as HTML. This one shows its text as it is, wrapped.
inline QString plain_tooltip(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

inline QFontMetricsF metrics_of(const QPainter& painter) {
    return {painter.font(), painter.device()};
}

inline QByteArray read_resource(const QString& name) {
    QFile file(":/" + name);
    if (!file.open(QIODevice::ReadOnly)) qFatal("The resource %s is missing", qPrintable(name));
    return file.readAll();
}

}  // namespace throng::ui
