#pragma once

#include "document/lesson_text.hpp"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace throng::ui {

/// Writes the notes and the pages, and puts the pages in order. It works on a copy.
class LessonEditor : public QDialog {
    Q_OBJECT

public:
    /// `present` is the window's state, which a page may take as its experiment.
    LessonEditor(QWidget& parent, LessonText text, std::size_t page,
                 std::shared_ptr<const Experiment> present);

    const LessonText& text() const { return text_; }
    /// Counted from 1; the notes are 0.
    std::size_t open_page() const { return open_; }

    void accept() override;
    void reject() override;

private:
    struct Prose {
        QPlainTextEdit* field;
        /// Null for the notes.
        std::string Page::* part;
    };

    QLayout* build_list();
    void build_form();
    void build_scene_rows();
    void add_prose(const QString& name, const QString& label, const QString& hint,
                   std::string Page::* part);
    Page* page() { return open_ > 0 ? &text_.pages[open_ - 1] : nullptr; }
    void list_pages(std::size_t open);
    void show_page();
    void show_scene(const Page& page);
    void take_control();
    void move_page(int by);

    const LessonText original_;
    LessonText text_;
    std::size_t open_ = 0;
    std::shared_ptr<const Experiment> present_;
    /// The value to try, as typed, is not one that the parameter allows.
    bool refused_ = false;

    QListWidget* list_;
    QFormLayout* form_;
    QLineEdit* title_;
    QList<Prose> prose_;
    QWidget* scene_row_;
    QLabel* scene_;
    QWidget* control_row_;
    QComboBox* control_;
    QLineEdit* value_;
    QCheckBox* paused_;
    QLabel* error_;
    QPushButton* add_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* up_ = nullptr;
    QPushButton* down_ = nullptr;
};

}  // namespace throng::ui
