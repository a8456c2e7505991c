#include "lesson/student_form.hpp"

#include "common/strings.hpp"
#include "experiment/page_stages.hpp"
#include "text/spelling.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace throng::ui {
namespace {

constexpr qsizetype longest_comment_shown = 600;

QPlainTextEdit* room_to_write(const QString& name, const QString& label) {
    auto* const field = named<QPlainTextEdit>(name, label);
    field->setPlaceholderText(label);
    field->setTabChangesFocus(true);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setFixedHeight(6 * field->fontMetrics().height());
    return field;
}

void show_if_any(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

}  // namespace

StudentForm::StudentForm(Document& document)
    : document_(document),
      feedback_(wrapped_label(StyleRole::Cue)),
      name_(named<QLineEdit>("student_name", tr("Your name"))),
      deal_(wrapped_label(StyleRole::Muted)),
      words_(room_to_write("answer", tr("Your answer"))),
      number_row_(new QWidget),
      number_(named<QLineEdit>("number", tr("Your answer, as a number"))),
      unit_(plain_label(StyleRole::Plain)),
      hint_(wrapped_label(StyleRole::Error)),
      answers_(room_to_write("answers", tr("Your answers"))) {
    feedback_->setObjectName("feedback");
    feedback_->setMargin(5);
    deal_->setObjectName("deal");
    hint_->setObjectName("hint");
    for (QLineEdit* field : {name_, number_}) field->setPlaceholderText(field->accessibleName());
    auto* const row = new QHBoxLayout(number_row_);
    row->setContentsMargins({});
    row->addWidget(number_, 1);
    row->addWidget(unit_);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{feedback_, name_, deal_, words_,
                                                         number_row_, hint_, answers_})
        column->addWidget(part);
    setFocusProxy(name_);

    connect(name_, &QLineEdit::textEdited, this, [this] { submit(&Student::name, name_->text()); });
    connect(name_, &QLineEdit::editingFinished, &document, &Document::deal);
    // Or the next keys, meant for the run, would change the name and all that comes from it.
    connect(name_, &QLineEdit::returnPressed, name_, &QWidget::clearFocus);
    connect(&document, &Document::lesson_changed, name_, &QWidget::clearFocus,
            Qt::QueuedConnection);
    connect(answers_, &QPlainTextEdit::textChanged, this,
            [this] { submit(&Student::answers, answers_->toPlainText()); });
    const auto answer = [this](const QString& text) {
        document_.set_answer(shown_answer_.second = text.toStdString());
    };
    connect(number_, &QLineEdit::textEdited, this, answer);
    connect(words_, &QPlainTextEdit::textChanged, this,
            [this, answer] { answer(words_->toPlainText()); });
    for (const auto signal :
         {&Document::opened, &Document::student_changed, &Document::lesson_changed})
        connect(&document, signal, this, &StudentForm::refresh);
    refresh();
}

void StudentForm::submit(std::string Student::* part, const QString& text) {
    shown_.*part = text.toStdString();
    document_.set_student(shown_);
}

void StudentForm::refresh() {
    const Lesson& lesson = document_.lesson();
    const Page* const page = open_page(lesson);
    setVisible(lesson.student || lesson.feedback != Feedback());
    if (std::exchange(shown_, lesson.student.value_or(Student())) != lesson.student) {
        const QSignalBlocker quiet(answers_);
        name_->setText(to_qt(shown_.name));
        answers_->setPlainText(to_qt(shown_.answers));
    }
    // A file from before pages had answers of their own has them all here.
    const bool has_own_answers =
        std::ranges::any_of(lesson.pages, [](const Page& each) { return !each.answer.empty(); });
    answers_->setVisible(page == nullptr || (!shown_.answers.empty() && !has_own_answers) ||
                         answers_->hasFocus());
    answers_->setPlaceholderText(std::ranges::any_of(lesson.pages, &Page::takes_answer)
                                     ? tr("Anything else that you want to say")
                                     : answers_->accessibleName());
    for (QLineEdit* field : {name_, number_}) field->setReadOnly(document_.is_being_marked());
    for (QPlainTextEdit* field : {words_, answers_})
        field->setReadOnly(document_.is_being_marked());
    show_answer(page);
    show_deal(page);

    const auto& [mark, comment] = lesson.feedback;
    QStringList lines;
    if (!mark.empty()) lines << tr("Mark: %1").arg(to_qt(excerpt(mark)));
    if (!comment.empty())
        lines << to_qt(comment).left(longest_comment_shown) +
                     (to_qt(comment).size() > longest_comment_shown ? "…" : "");
    show_if_any(*feedback_, lines.join('\n'));
    feedback_->setToolTip(plain_tooltip(to_qt(comment)));
}

void StudentForm::show_answer(const Page* page) {
    const std::optional<Expected> expected = page != nullptr ? page->expected : std::nullopt;
    words_->setVisible(page != nullptr && page->takes_answer() && !expected);
    number_row_->setVisible(expected.has_value());
    const std::pair answer =
        page != nullptr ? std::pair(page->id, page->answer) : std::pair<std::size_t, std::string>();
    if (std::exchange(shown_answer_, answer) != answer) {
        const QSignalBlocker quiet(words_);
        words_->setPlainText(to_qt(answer.second));
        number_->setText(to_qt(answer.second));
    }
    show_if_any(*unit_, expected ? to_qt(excerpt(expected->unit)) : QString());
    const bool is_unclear =
        expected &&
        std::ranges::any_of(answer.second,
                            [](char letter) { return is_digit(letter) || is_letter(letter); }) &&
        !number_in(answer.second, expected->unit);
    show_if_any(*hint_, is_unclear ? tr("Type one number alone, such as 1470.5.") : QString());
}

void StudentForm::show_deal(const Page* page) {
    const Personal& personal = document_.lesson().personal;
    const ExperimentFile& scene =
        *(page != nullptr && page->experiment ? page->experiment : document_.title_scene());
    const QString words = to_qt(deal_in_words(scene, personal, shown_.name));
    if (personal.has_any() && trimmed(shown_.name).empty()) {
        show_if_any(*deal_, tr("Type your name first: your own numbers come from it."));
    } else {
        show_if_any(*deal_, words.isEmpty() ? words : tr("Yours: %1").arg(words));
    }
}

}  // namespace throng::ui
