#pragma once

#include "document/lesson_text.hpp"
#include "theme/theme.hpp"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace throng::ui {

class AnswerRow;
class ControlRow;
class MarkdownField;
class PersonalRow;
class ProseView;

/// Writes the notes and the pages beside a preview, and puts the pages in order. It works on a
/// copy.
class LessonEditor : public QDialog {
    Q_OBJECT

public:
    using Scene = std::shared_ptr<const ExperimentFile>;
    struct Scenes {
        /// The window's state, which a page or the notes may take as their own.
        Scene present;
        Scene title;
    };

    LessonEditor(QWidget& parent, const Appearance& appearance, LessonText text, std::size_t page,
                 Scenes scenes);

    const LessonText& text() const { return text_; }
    /// Counted from 1; the notes are 0.
    std::size_t open_page() const { return open_; }
    /// What has taken the present state: null for the notes, and then a page's scene.
    std::vector<Scene> heirs_to_the_run() const;

    void accept() override;
    void reject() override;

private:
    struct Passage {
        MarkdownField* field;
        /// Null for the notes.
        std::string Page::* part;
    };

    QLayout* build_list();
    void build_form();
    void build_scene_row();
    QLayout* build_preview();
    void add_prose(const QString& name, const QString& label, const QString& hint,
                   std::string Page::* part);
    Page* page() { return open_ > 0 ? &text_.pages[open_ - 1] : nullptr; }
    void list_pages(std::size_t open);
    void show_page();
    void show_scene();
    void show_preview();
    void use_present();
    void choose_picture();
    void embed(MarkdownField& field, const QImage& picture, const QString& name);
    void drop_unused_pictures();
    void enable_commands();
    /// Shows it, if there is one, and returns the row that has it.
    QWidget* show_problem();
    void move_page(int by);

    const LessonText original_;
    LessonText text_;
    std::size_t open_ = 0;
    Scenes scenes_;
    bool title_takes_present_ = false;
    /// The scene of the page that last took the present state.
    Scene taker_;

    QListWidget* list_;
    QFormLayout* form_;
    QLineEdit* title_;
    QList<Passage> passages_;
    /// The one that a picture goes into.
    MarkdownField* last_written_ = nullptr;
    QLabel* scene_;
    QCheckBox* paused_;
    ControlRow* control_;
    AnswerRow* answer_;
    PersonalRow* personal_;
    QLabel* preview_title_;
    ProseView* preview_;
    QTimer preview_due_;
    QLabel* error_;
    QPushButton* use_present_ = nullptr;
    QPushButton* add_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* up_ = nullptr;
    QPushButton* down_ = nullptr;
};

}  // namespace throng::ui
