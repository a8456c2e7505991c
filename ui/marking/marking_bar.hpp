#pragma once

#include "document/lesson_player.hpp"
#include "files/file_commands.hpp"
#include "marking/class_window.hpp"

#include <QToolBar>

class QLineEdit;

namespace throng::ui {

/// Goes through a class's files in the main window, with a mark and a comment for each. It is there
/// only while a folder is being marked.
class MarkingBar : public QToolBar {
    Q_OBJECT

public:
    MarkingBar(QWidget& window, Document& document, LessonPlayer& player, FileCommands& files,
               const Appearance& appearance);

    void populate(QMenu& menu);
    void open_folder(const QString& folder);

private:
    void arrange();
    void show_table();
    void open_row(int row, std::optional<std::size_t> page);
    void step(int way);
    void follow_document();
    void refresh();
    void submit();

    Document& document_;
    LessonPlayer& player_;
    FileCommands& files_;
    ClassWindow* table_;
    /// Of the open file, if it is one of the class's.
    std::optional<int> row_;
    /// To turn to, once the file is open.
    std::optional<std::size_t> page_wanted_;
    QToolButton* previous_;
    QToolButton* next_;
    QLabel* place_;
    QLabel* verdict_;
    QLineEdit* mark_;
    QLineEdit* comment_;
};

}  // namespace throng::ui
