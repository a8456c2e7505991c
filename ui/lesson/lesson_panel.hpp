#pragma once

#include "lesson/key_controls.hpp"
#include "widgets/prose_view.hpp"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;
class QToolButton;

namespace throng::ui {

class StudentForm;

/// The notes or the open page, with what to press next. It owns the Lesson menu's commands.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(Document& document, LessonPlayer& player, SettingsModel& parameters,
                const Appearance& appearance, QMenu& menu);

    void set_presenting(bool presenting);

Q_SIGNALS:
    /// A command has been given whose result is in this panel.
    void wanted();

private:
    void add_turning_commands(QMenu& menu);
    void add_writing_commands(QMenu& menu);
    void arrange();
    void refresh();

    QString move_in_words() const;
    void list_presets(QMenu& menu);
    enum class Scene : std::uint8_t { IsRunning, IsNew };
    /// After the open one. Gives notice if there is no room.
    void add_page(Page page, Scene scene);
    void edit();
    void open_editor(const Document::Source& present);
    /// Asks first, and records that they were seen, unless that has been done.
    void when_answers_may_show(const QString& question, const std::function<void()>& go_on);
    void add_homework_commands(QMenu& menu);

    Document& document_;
    LessonPlayer& player_;
    const Appearance& appearance_;
    QLabel* title_;
    QLabel* place_;
    ProseView* prose_;
    KeyControls* controls_;
    StudentForm* student_;
    QWidget* footer_;
    QPushButton* go_on_;
    QPushButton* reveal_button_;
    QToolButton* edit_button_ = nullptr;
    QAction* advance_ = nullptr;
    QAction* back_ = nullptr;
    QAction* next_ = nullptr;
    QAction* previous_ = nullptr;
    QAction* again_ = nullptr;
    QAction* resume_ = nullptr;
    QAction* hide_ = nullptr;
    QAction* reveal_ = nullptr;
};

}  // namespace throng::ui
