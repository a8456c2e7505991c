#include "lesson/lesson_editor.hpp"

#include "base/limits.hpp"
#include "common/strings.hpp"
#include "experiment/experiment_file.hpp"
#include "lesson/markdown_field.hpp"
#include "lesson/personal_row.hpp"
#include "prose/pictures.hpp"
#include "text/spelling.hpp"
#include "widgets/basic.hpp"
#include "widgets/dialogs.hpp"
#include "widgets/prose_view.hpp"
#include "widgets/title_label.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>

namespace throng::ui {
namespace {

QString entry_for(std::size_t number, const Page& page) {
    return QString("%1. %2").arg(number).arg(to_qt(excerpt(page.title)));
}

}  // namespace

LessonEditor::LessonEditor(QWidget& parent, const Appearance& appearance, LessonText text,
                           std::size_t page, Scenes scenes)
    : QDialog(&parent),
      original_(text),
      text_(std::move(text)),
      scenes_(std::move(scenes)),
      list_(named<QListWidget>("pages", tr("Pages"))),
      form_(new QFormLayout),
      title_(new QLineEdit),
      scene_(plain_label(StyleRole::Muted)),
      paused_(tick_box("paused", tr("Start paused"))),
      control_(new ControlRow),
      answer_(new AnswerRow),
      personal_(new PersonalRow(text_.personal)),
      preview_title_(new TitleLabel),
      preview_(new ProseView(appearance)),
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
    grid->addLayout(form_, 0, 1);
    grid->addLayout(build_preview(), 0, 2);
    grid->addWidget(error_, 1, 1);
    grid->addWidget(buttons, 1, 2);
    grid->setColumnStretch(1, 1);
    const int line = fontMetrics().height();
    list_->setFixedWidth(14 * line);
    preview_->setFixedWidth(22 * line);
    resize(QSize(78 * line, 42 * line).boundedTo(parent.size() * 0.94));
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
    grid->setSpacing(4);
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
        preview_due_.start();
    });
    add_prose("notes", tr("&Notes"), tr("What to notice and what to try, in Markdown"), nullptr);
    add_prose("question", tr("&Question"), tr("Shown before the scene is set"), &Page::question);
    add_prose("watch", tr("&Watch"), tr("What to look at, and on which chart"), &Page::watch);
    add_prose("explanation", tr("Wh&y"), tr("The explanation, which comes last"),
              &Page::explanation);
    auto* const tools = new QHBoxLayout;
    tools->addWidget(
        wrapped_label(StyleRole::Muted, tr("TeX goes in $…$, or in $$…$$ for a line of its own.")),
        1);
    tools->addWidget(
        push_button("insert_picture", tr("Insert &Picture…"), [this] { choose_picture(); }));
    form_->addRow(QString(), tools);
    build_scene_row();
    form_->addRow(tr("&Control"), control_);
    form_->addRow(tr("Answ&er"), answer_);
    form_->addRow(tr("Eac&h student"), personal_);
    for (const EditorRow* row : std::initializer_list<EditorRow*>{control_, answer_, personal_})
        connect(row, &EditorRow::edited, this, &LessonEditor::show_problem);
}

void LessonEditor::add_prose(const QString& name, const QString& label, const QString& hint,
                             std::string Page::* part) {
    auto* const field = new MarkdownField(name, hint);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    policy.setVerticalStretch(part == &Page::explanation ? 2 : 1);
    field->setSizePolicy(policy);
    form_->addRow(label, field);
    passages_.push_back({field, part});
    connect(field, &QPlainTextEdit::textChanged, this, [this, field, part] {
        (page() != nullptr ? page()->*part : text_.notes) = field->toPlainText().toStdString();
        preview_due_.start();
    });
    connect(qApp, &QApplication::focusChanged, field,
            [this, field](const QWidget* /*old*/, const QWidget* now) {
                if (now == field) last_written_ = field;
            });
    connect(field, &MarkdownField::picture_given, this,
            [this, field](const QImage& picture, const QString& given) {
                embed(*field, picture, given);
            });
    connect(field, &MarkdownField::refused, error_, &QLabel::setText);
}

void LessonEditor::build_scene_row() {
    auto* const row = new QHBoxLayout;
    scene_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(scene_, 1);
    row->addWidget(paused_);
    use_present_ =
        push_button("use_present", tr("Use the Current &State"), [this] { use_present(); });
    row->addWidget(use_present_);
    form_->addRow(tr("Scene"), row);
    connect(paused_, &QCheckBox::clicked, this, [this](bool paused) { page()->paused = paused; });
}

QLayout* LessonEditor::build_preview() {
    preview_->setObjectName("preview");
    preview_->setAccessibleName(tr("Preview"));
    preview_->setPlaceholderText(tr("The preview appears here as you type."));
    preview_title_->setObjectName("preview_title");
    preview_due_.setSingleShot(true);
    preview_due_.setInterval(120);
    connect(&preview_due_, &QTimer::timeout, this, &LessonEditor::show_preview);
    auto* const column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(preview_title_);
    column->addWidget(preview_, 1);
    return column;
}

void LessonEditor::list_pages(std::size_t open) {
    {
        const QSignalBlocker quiet(list_);
        list_->clear();
        list_->addItem(tr("Title page"));
        for (const Page& each : text_.pages) list_->addItem(entry_for(list_->count(), each));
    }
    list_->setCurrentRow(static_cast<int>(open));
}

void LessonEditor::show_page() {
    const Page* const open = page();
    title_->setText(to_qt(open != nullptr ? open->title : text_.title));
    last_written_ = nullptr;
    for (const auto& [field, part] : std::as_const(passages_)) {
        const bool applies = (open == nullptr) == (part == nullptr);
        form_->setRowVisible(field, applies);
        if (!applies) continue;
        const QSignalBlocker quiet(field);
        field->setPlainText(to_qt(open != nullptr ? open->*part : text_.notes));
        field->moveCursor(QTextCursor::End);
        if (last_written_ == nullptr) last_written_ = field;
    }
    show_scene();
    show_preview();
}

void LessonEditor::show_scene() {
    Page* const open = page();
    const Scene& scene = open != nullptr ? open->experiment : scenes_.title;
    scene_->setText(scene ? tr("%1, at step %2")
                                .arg(translated(scene->model().title))
                                .arg(scene->saved.value_or(Saved()).step)
                          : tr("None"));
    paused_->setVisible(open != nullptr && scene);
    paused_->setChecked(open != nullptr && open->paused);
    form_->setRowVisible(control_, open != nullptr && scene);
    form_->setRowVisible(answer_, open != nullptr);
    form_->setRowVisible(personal_, open == nullptr);
    control_->show_page(scene ? open : nullptr);
    answer_->show_page(open);
    std::vector<Scene> all{scenes_.title};
    for (const Page& each : text_.pages) {
        if (each.experiment) all.push_back(each.experiment);
    }
    personal_->show_scenes(std::move(all));
}

void LessonEditor::show_preview() {
    const Slide slide = slide_of(text_.title, text_.notes,
                                 {.pages = text_.pages, .page = open_, .pictures = text_.pictures},
                                 Told::Explanation);
    preview_title_->setText(slide.title.left(200));
    preview_->show_slide(slide, ProseView::Scroll::Stay);
}

void LessonEditor::use_present() {
    if (Page* const open = page()) {
        if (!open->experiment || open->experiment->model() != scenes_.present->model()) {
            open->control = {};
            if (open->expected && std::holds_alternative<Measurement>(open->expected->value))
                open->expected.reset();
        }
        // A copy, since a page's work is known by its scene.
        open->experiment = std::make_shared<const ExperimentFile>(*scenes_.present);
        taker_ = open->experiment;
    } else {
        scenes_.title = scenes_.present;
        title_takes_present_ = true;
    }
    show_scene();
}

std::vector<LessonEditor::Scene> LessonEditor::heirs_to_the_run() const {
    std::vector<Scene> heirs;
    if (title_takes_present_) heirs.emplace_back();
    if (taker_ && std::ranges::count(text_.pages, taker_, &Page::experiment) > 0)
        heirs.push_back(taker_);
    return heirs;
}

void LessonEditor::choose_picture() {
    QFileDialog* const dialog = file_dialog(
        *this, tr("Insert Picture"), {}, tr("Pictures (*.png *.jpg *.jpeg *.svg);;All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, last_written_, &MarkdownField::insert_picture_from,
            Qt::QueuedConnection);
    dialog->open();
}

void LessonEditor::embed(MarkdownField& field, const QImage& picture, const QString& name) {
    static const QRegularExpression unsafe(R"([^\p{L}\p{N}]+)");
    Pictures pictures = text_.pictures ? *text_.pictures : Pictures();
    const QString stem = name.isEmpty() ? "picture" : name.left(40).replace(unsafe, "-");
    QString free = stem;
    for (int number = 2; pictures.contains(free.toStdString()); ++number)
        free = stem + '-' + QString::number(number);
    pictures[free.toStdString()] = embedded(picture);
    text_.pictures = std::make_shared<const Pictures>(std::move(pictures));
    field.refer_to_picture(free);
    show_problem();
}

void LessonEditor::drop_unused_pictures() {
    if (!text_.pictures) return;
    std::string words = text_.notes;
    for (const Page& each : text_.pages) words += each.question + each.watch + each.explanation;
    Pictures used = *text_.pictures;
    if (std::erase_if(used, [&](const auto& picture) {
            return words.find(picture.first) == std::string::npos;
        }) > 0)
        text_.pictures = used.empty() ? nullptr : std::make_shared<const Pictures>(std::move(used));
}

void LessonEditor::enable_commands() {
    // What is wrong in these rows is in no page yet, and would be gone once they were filled again.
    const bool may_leave = control_->problem().isEmpty() && answer_->problem().isEmpty();
    list_->setEnabled(may_leave);
    use_present_->setEnabled(may_leave);
    add_->setEnabled(may_leave && text_.pages.size() < limits::pages);
    remove_->setEnabled(open_ > 0);
    up_->setEnabled(may_leave && open_ > 1);
    down_->setEnabled(may_leave && open_ > 0 && open_ < text_.pages.size());
}

QWidget* LessonEditor::show_problem() {
    enable_commands();
    for (EditorRow* row : std::initializer_list<EditorRow*>{control_, answer_, personal_}) {
        error_->setText(row->problem());
        if (!row->problem().isEmpty()) return row;
    }
    return nullptr;
}

void LessonEditor::move_page(int by) {
    const std::size_t to = open_ + by;
    std::swap(text_.pages[open_ - 1], text_.pages[to - 1]);
    list_pages(to);
}

void LessonEditor::accept() {
    if (QWidget* const row = show_problem()) {
        if (row == personal_) list_->setCurrentRow(0);
        row->setFocus();
        return;
    }
    drop_unused_pictures();
    QDialog::accept();
}

/// Escape is easily pressed, and what was written would be gone.
void LessonEditor::reject() {
    if (text_ == original_ && !title_takes_present_) {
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
