#pragma once

#include "common/strings.hpp"
#include "document/document.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace throng::ui {

/// A student's name and answers, in an experiment that has a place for them.
class StudentForm : public QWidget {
    Q_OBJECT

public:
    explicit StudentForm(Document& document) : document_(document) {
        name_->setPlaceholderText(name_->accessibleName());
        answers_->setPlaceholderText(answers_->accessibleName());
        answers_->setTabChangesFocus(true);
        answers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        answers_->setMinimumHeight(4 * fontMetrics().height());
        auto* const column = new QVBoxLayout(this);
        column->setContentsMargins(10, 4, 10, 8);
        column->addWidget(name_);
        column->addWidget(answers_, 1);
        setFocusProxy(name_);

        // Each field changes only its own text, which a field may show less than exactly.
        connect(name_, &QLineEdit::textEdited, this,
                [this] { submit(&Student::name, name_->text()); });
        connect(answers_, &QPlainTextEdit::textChanged, this,
                [this] { submit(&Student::answers, answers_->toPlainText()); });
        for (const auto signal : {&Document::opened, &Document::student_changed})
            connect(&document, signal, this, &StudentForm::refresh);
        refresh();
    }

private:
    void submit(std::string Student::* part, const QString& text) {
        shown_.*part = text.toStdString();
        document_.set_student(shown_);
    }

    void refresh() {
        const std::optional<Student>& student = document_.lesson().student;
        setVisible(student.has_value());
        if (std::exchange(shown_, student.value_or(Student())) == student) return;
        const QSignalBlocker quiet(answers_);
        name_->setText(to_qt(shown_.name));
        answers_->setPlainText(to_qt(shown_.answers));
    }

    Document& document_;
    QLineEdit* name_ = named<QLineEdit>("student_name", tr("Your name"));
    QPlainTextEdit* answers_ = named<QPlainTextEdit>("answers", tr("Your answers"));
    Student shown_;
};

}  // namespace throng::ui
