#include "lesson/lesson_editor.hpp"

#include "base/limits.hpp"
#include "common/strings.hpp"
#include "experiment/experiment.hpp"
#include "text/spelling.hpp"
#include "widgets/basic.hpp"
#include "widgets/dialogs.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace throng::ui {
namespace {

template <class Handler>
QPushButton* push_button(const QString& name, const QString& label, Handler handler) {
    auto* const button = new QPushButton(label);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(handler));
    return button;
}

QString entry_for(std::size_t number, const Page& page) {
    return QString("%1. %2").arg(number).arg(to_qt(excerpt(page.title)));
}

}  // namespace

LessonEditor::LessonEditor(QWidget& parent, LessonText text, std::size_t page,
                           std::shared_ptr<const Experiment> present)
    : QDialog(&parent),
      original_(text),
      text_(std::move(text)),
      present_(std::move(present)),
      list_(named<QListWidget>("pages", tr("Pages"))),
      form_(new QFormLayout),
      title_(new QLineEdit),
      scene_row_(new QWidget),
      scene_(plain_label(StyleRole::Muted)),
      control_row_(new QWidget),
      control_(named<QComboBox>("control", tr("The control that matters"))),
      value_(named<QLineEdit>("try", tr("A value to try"))),
      paused_(new QCheckBox(tr("Start paused"))),
      error_(wrapped_label(StyleRole::Error)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Notes and Pages"));
    build_form();
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* const grid = new QGridLayout(this);
    grid->setHorizontalSpacing(16);
    grid->addLayout(build_list(), 0, 0, 2, 1);
    grid->addLayout(form_, 0, 1, 1, 2);
    grid->addWidget(error_, 1, 1);
    grid->addWidget(buttons, 1, 2);
    grid->setColumnStretch(1, 1);
    const int line = fontMetrics().height();
    resize(QSize(56 * line, 37 * line).boundedTo(parent.size() * 0.92));
    list_pages(page);
    title_->setFocus();
}

QLayout* LessonEditor::build_list() {
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        open_ = std::max(row, 0);
        show_page();
    });
    const auto after_open = [this] {
        return text_.pages.begin() + static_cast<std::ptrdiff_t>(open_);
    };
    add_ = push_button("add", tr("&Add"), [this, after_open] {
        text_.pages.insert(after_open(), {.title = tr("New page").toStdString()});
        list_pages(open_ + 1);
    });
    remove_ = push_button("remove", tr("&Remove"), [this, after_open] {
        text_.pages.erase(std::prev(after_open()));
        list_pages(std::min(open_, text_.pages.size()));
    });
    up_ = push_button("up", tr("Move &Up"), [this] { move_page(-1); });
    down_ = push_button("down", tr("Move &Down"), [this] { move_page(1); });

    auto* const grid = new QGridLayout;
    grid->addWidget(list_, 0, 0, 1, 2);
    grid->addWidget(add_, 1, 0);
    grid->addWidget(remove_, 1, 1);
    grid->addWidget(up_, 2, 0);
    grid->addWidget(down_, 2, 1);
    return grid;
}

void LessonEditor::build_form() {
    form_->setSpacing(8);
    title_->setObjectName("title");
    form_->addRow(tr("&Title"), title_);
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& title) {
        (page() != nullptr ? page()->title : text_.title) = title.toStdString();
        if (page() != nullptr) list_->currentItem()->setText(entry_for(open_, *page()));
    });
    add_prose("notes", tr("&Notes"), tr("What to notice and what to try, in Markdown"), nullptr);
    add_prose("question", tr("&Predict"), tr("A question, shown before the scene is set"),
              &Page::question);
    add_prose("watch", tr("&Watch"), tr("What to look at, and on which chart"), &Page::watch);
    add_prose("explanation", tr("Wh&y"),
              tr("The explanation, in Markdown. A line that starts with > is set off, for an "
                 "equation."),
              &Page::explanation);
    build_scene_rows();
}

void LessonEditor::add_prose(const QString& name, const QString& label, const QString& hint,
                             std::string Page::* part) {
    auto* const field = new QPlainTextEdit;
    field->setObjectName(name);
    field->setPlaceholderText(hint);
    field->setTabChangesFocus(true);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    policy.setVerticalStretch(part == &Page::explanation ? 2 : 1);
    field->setSizePolicy(policy);
    form_->addRow(label, field);
    prose_.push_back({field, part});
    connect(field, &QPlainTextEdit::textChanged, this, [this, field, part] {
        (page() != nullptr ? page()->*part : text_.notes) = field->toPlainText().toStdString();
    });
}

void LessonEditor::build_scene_rows() {
    paused_->setObjectName("paused");
    auto* const scene = new QHBoxLayout(scene_row_);
    scene->setContentsMargins({});
    scene->addWidget(scene_, 1);
    scene->addWidget(paused_);
    scene->addWidget(push_button("use_present", tr("Use the Current &State"), [this] {
        if (!page()->experiment || &page()->experiment->model() != &present_->model())
            page()->control = {};
        page()->experiment = present_;
        show_page();
    }));
    form_->addRow(tr("Scene"), scene_row_);
    connect(paused_, &QCheckBox::clicked, this, [this](bool paused) { page()->paused = paused; });

    value_->setPlaceholderText(value_->accessibleName());
    auto* const control = new QHBoxLayout(control_row_);
    control->setContentsMargins({});
    control->addWidget(control_, 1);
    control->addWidget(value_, 1);
    control_row_->setFocusProxy(control_);
    form_->addRow(tr("&Control"), control_row_);
    connect(control_, &QComboBox::activated, this, [this] {
        value_->clear();
        take_control();
    });
    connect(value_, &QLineEdit::textEdited, this, &LessonEditor::take_control);
}

void LessonEditor::list_pages(std::size_t open) {
    {
        const QSignalBlocker quiet(list_);
        list_->clear();
        list_->addItem(tr("Notes"));
        for (const Page& each : text_.pages) list_->addItem(entry_for(list_->count(), each));
    }
    list_->setCurrentRow(static_cast<int>(open));
}

void LessonEditor::show_page() {
    const Page* const open = page();
    title_->setText(to_qt(open != nullptr ? open->title : text_.title));
    for (const auto& [field, part] : prose_) {
        const bool applies = (open == nullptr) == (part == nullptr);
        form_->setRowVisible(field, applies);
        const QSignalBlocker quiet(field);
        if (applies) field->setPlainText(to_qt(open != nullptr ? open->*part : text_.notes));
    }
    form_->setRowVisible(scene_row_, open != nullptr);
    form_->setRowVisible(control_row_, open != nullptr && open->experiment);
    add_->setEnabled(text_.pages.size() < limits::pages);
    remove_->setEnabled(open != nullptr);
    up_->setEnabled(open_ > 1);
    down_->setEnabled(open != nullptr && open_ < text_.pages.size());
    refused_ = false;
    error_->clear();
    if (open != nullptr) show_scene(*open);
}

/// The controls are listed as none, then the parameters, then the actions.
void LessonEditor::show_scene(const Page& page) {
    paused_->setEnabled(page.experiment != nullptr);
    paused_->setChecked(page.paused);
    if (!page.experiment) {
        scene_->setText(tr("None"));
        return;
    }
    const Model& model = page.experiment->model();
    const Step step = page.experiment->saved.value_or(Saved()).step;
    scene_->setText(tr("%1, at step %2").arg(translated(model.title)).arg(step));
    control_->clear();
    control_->addItem(tr("None"));
    for (const Setting& parameter : model.parameters)
        control_->addItem(translated(parameter.label));
    for (const Action& action : model.actions) control_->addItem(translated(action.label));
    const auto* const cue = std::get_if<Cue>(&page.control);
    value_->setEnabled(cue != nullptr);
    value_->clear();
    if (const auto* const act = std::get_if<Act>(&page.control))
        control_->setCurrentIndex(static_cast<int>(1 + model.parameters.size() + act->action));
    if (cue == nullptr) return;
    control_->setCurrentIndex(static_cast<int>(1 + cue->parameter));
    if (cue->value) value_->setText(to_qt(spell(model.parameters[cue->parameter], *cue->value)));
}

void LessonEditor::take_control() {
    Page& open = *page();
    const std::vector<Setting>& parameters = open.experiment->model().parameters;
    const auto chosen = static_cast<std::size_t>(control_->currentIndex());
    refused_ = false;
    error_->clear();
    open.control = {};
    if (chosen > parameters.size()) open.control = Act{chosen - 1 - parameters.size()};
    value_->setEnabled(chosen > 0 && chosen <= parameters.size());
    if (!value_->isEnabled()) return;

    const Setting& parameter = parameters[chosen - 1];
    const std::string typed = value_->text().trimmed().toStdString();
    const std::optional<double> value = parse_value(parameter, typed);
    open.control = Cue{chosen - 1, value};
    refused_ = !value && !typed.empty();
    if (refused_) error_->setText(tr("The value to try %1.").arg(to_qt(refusal(parameter, typed))));
}

void LessonEditor::move_page(int by) {
    const std::size_t to = open_ + by;
    std::swap(text_.pages[open_ - 1], text_.pages[to - 1]);
    list_pages(to);
}

void LessonEditor::accept() {
    if (refused_) {
        value_->setFocus();
    } else {
        QDialog::accept();
    }
}

/// Escape is easily pressed, and what was written would be gone.
void LessonEditor::reject() {
    if (text_ == original_) {
        QDialog::reject();
        return;
    }
    QMessageBox* const box =
        message_box(*this, QMessageBox::Question, tr("Discard these changes to the lesson?"),
                    QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Discard)->setText(tr("&Discard"));
    connect(box, &QDialog::finished, this, [this](int answer) {
        if (answer == QMessageBox::Discard) done(Rejected);
    });
    box->open();
}

}  // namespace throng::ui
