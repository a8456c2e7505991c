#pragma once

#include "theme/theme.hpp"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace throng::ui {

/// The manual, which is compiled in, and the sheet of shortcuts.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    ManualWindow(QWidget& parent, const Appearance& appearance);

    /// In Markdown.
    void set_shortcuts(const QString& sheet);
    void show_shortcuts();
    /// By its file's name, with or without a # and a heading.
    void show_page(const QUrl& link);

private:
    struct Chapter {
        QString file;
        QString markdown;
    };

    void show_chapter();
    void find_next();

    const Appearance& appearance_;
    QList<Chapter> chapters_;
    QLineEdit* search_;
    QListWidget* contents_;
    QTextBrowser* page_;
};

}  // namespace throng::ui
