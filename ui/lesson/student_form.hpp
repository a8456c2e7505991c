#pragma once

#include "document/document.hpp"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace throng::ui {

/// A student's name and their answer to the open page, in an experiment that has a place for them;
/// and what the teacher said of it.
class StudentForm : public QWidget {
    Q_OBJECT

public:
    explicit StudentForm(Document& document);

private:
    void submit(std::string Student::* part, const QString& text);
    void refresh();
    void show_answer(const Page* page);
    void show_deal(const Page* page);

    Document& document_;
    QLabel* feedback_;
    QLineEdit* name_;
    QLabel* deal_;
    QPlainTextEdit* words_;
    QWidget* number_row_;
    QLineEdit* number_;
    QLabel* unit_;
    QLabel* hint_;
    /// To the notes, and so to the whole.
    QPlainTextEdit* answers_;
    // A field may show its text less than exactly, so it is set only when these change.
    Student shown_;
    std::pair<std::size_t, std::string> shown_answer_;
};

}  // namespace throng::ui
