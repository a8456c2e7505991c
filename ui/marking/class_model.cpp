#include "marking/class_model.hpp"

#include "common/strings.hpp"
#include "homework/class_folder.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng::ui {
namespace {

using Result = Answer::Result;

constexpr qsizetype longest_tooltip = 2000;

/// So that colour is not all that tells them apart.
QString sign_of(Result result) {
    return std::array{"", "✓ ", "✗ ", "–", "? "}.at(static_cast<std::size_t>(result));
}

}  // namespace

ClassModel::ClassModel(const Appearance& appearance) : appearance_(appearance) {
    writer_.setMaxThreadCount(1);
    writing_due_.setSingleShot(true);
    writing_due_.setInterval(400);
    connect(&writing_due_, &QTimer::timeout, this, &ClassModel::write_copies);
}

ClassModel::~ClassModel() {
    write_copies();
    writer_.waitForDone();
}

void ClassModel::clear() {
    write_copies();
    // The copies may be about to be read again.
    writer_.waitForDone();
    beginResetModel();
    rows_.clear();
    columns_.clear();
    endResetModel();
}

void ClassModel::add(Summary summary) {
    if (const auto kept = unwritten_.find(summary.file); kept != unwritten_.end())
        summary.feedback = kept->second;
    beginInsertRows({}, rowCount(), rowCount());
    rows_.push_back(std::move(summary));
    endInsertRows();
    QList<Column> columns = columns_for(rows_);
    if (columns == columns_) return;
    beginResetModel();
    columns_ = std::move(columns);
    endResetModel();
}

QList<ClassModel::Column> ClassModel::columns_for(std::span<const Summary> rows) {
    const auto any = [&](const auto& has) { return std::ranges::any_of(rows, has); };
    QList<Column> columns{{Field::Name, tr("Name"), 0, 9}};
    for (const Answer& question : questions_in(rows))
        columns.push_back(
            {Field::Answer,
             tr("%1. %2").arg(question.page).arg(to_qt(excerpt(question.title)).remove('$')),
             question.page, question.asks_for_number ? 8 : 12});
    if (any([](const Summary& row) { return !row.student.answers.empty(); }))
        columns.push_back({Field::Answers, tr("Answers"), 0, 11});
    if (any([](const Summary& row) { return row.out_of() > 0; }))
        columns.push_back({Field::Score, tr("Right"), 0, 4});
    columns.append({{Field::Revealed, tr("Revealed"), 0, 5},
                    {Field::Replay, tr("Replay"), 0, 7},
                    {Field::Mark, tr("Mark"), 0, 4},
                    {Field::Comment, tr("Comment"), 0, 12},
                    {Field::Changed, tr("Changed"), 0, 12},
                    {Field::File, tr("File"), 0, 12}});
    return columns;
}

void ClassModel::set_feedback(int row, const Feedback& feedback) {
    if (std::exchange(rows_.at(row).feedback, feedback) == feedback) return;
    unwritten_[rows_[row].file] = feedback;
    writing_due_.start();
    Q_EMIT dataChanged(index(row, 0), index(row, columnCount() - 1));
}

void ClassModel::write_copies() {
    for (const auto& unwritten : std::exchange(unwritten_, {})) {
        writer_.start([this, file = unwritten.first, feedback = unwritten.second] {
            try {
                give_feedback(file, feedback);
            } catch (const std::exception& error) {
                const auto keep = [this, file, feedback, reason = to_qt(error.what())] {
                    const auto row = std::ranges::find(rows_, file, &Summary::file);
                    unwritten_.try_emplace(file, row != rows_.end() ? row->feedback : feedback);
                    Q_EMIT failed(tr("The mark for “%1” was not saved: %2. It will be tried again "
                                     "with the next.")
                                      .arg(path_to_qt(file.filename()), reason));
                };
                QMetaObject::invokeMethod(this, keep, Qt::QueuedConnection);
            }
        });
    }
}

std::optional<std::size_t> ClassModel::page_of(int column) const {
    const Column& declared = columns_.at(column);
    return declared.field == Field::Answer || declared.field == Field::Answers
               ? std::optional(declared.page)
               : std::nullopt;
}

int ClassModel::width_of(int column) const {
    return columns_.at(column).width;
}

int ClassModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ClassModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant ClassModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return QAbstractTableModel::headerData(section, orientation, role);
    const QString title = columns_.value(section).title;
    if (role == Qt::ToolTipRole) return plain_tooltip(title);
    return role == Qt::DisplayRole ? title : QVariant();
}

QString ClassModel::name_in(const Summary& summary) {
    const QString name = to_qt(excerpt(trimmed(summary.student.name)));
    return name.isEmpty() ? tr("(%1)").arg(path_to_qt(summary.file.stem())) : name;
}

QString ClassModel::verdict_on(const Answer& answer) {
    if (answer.result == Result::Unmarked) return {};
    const QString word =
        std::array{tr("Right"), tr("Wrong"), tr("No answer"), tr("Not plainly a number")}.at(
            static_cast<std::size_t>(answer.result) - 1);
    return answer.expected
               ? tr("%1: %2 was expected").arg(word, to_qt(rounded(*answer.expected, 4)))
               : word;
}

QString ClassModel::text_of(const Summary& summary, const Column& column) {
    switch (column.field) {
        case Field::Name: return name_in(summary);
        case Field::Answer: {
            const Answer* const answer = summary.answer_on(column.page);
            return answer != nullptr ? sign_of(answer->result) + to_qt(answer->text) : QString();
        }
        case Field::Answers: return to_qt(summary.student.answers);
        case Field::Score:
            return summary.out_of() > 0 ? tr("%1 of %2").arg(summary.score()).arg(summary.out_of())
                                        : QString();
        case Field::Revealed: return summary.revealed ? tr("yes") : QString();
        case Field::Replay:
            return to_qt(name_of(summary.replay)).replace('_', ' ') +
                   (summary.problem.empty() ? "" : " ⚠");
        case Field::Mark: return to_qt(summary.feedback.mark);
        case Field::Comment: return to_qt(summary.feedback.comment);
        case Field::Changed: return to_qt(summary.changes);
        case Field::File: return path_to_qt(summary.file.filename());
    }
    return {};
}

QVariant ClassModel::data(const QModelIndex& index, int role) const {
    const Summary& summary = rows_.at(index.row());
    const Column& column = columns_.at(index.column());
    const Answer* const answer =
        column.field == Field::Answer ? summary.answer_on(column.page) : nullptr;
    const bool has_problem = column.field == Field::Replay && !summary.problem.empty();
    if (role == Qt::EditRole) return text_of(summary, column);
    if (role == Qt::DisplayRole) return text_of(summary, column).left(longest_tooltip).simplified();
    if (role == Qt::ToolTipRole) {
        const QString text =
            has_problem ? to_qt(summary.problem) : text_of(summary, column).left(longest_tooltip);
        return text.isEmpty()
                   ? text
                   : plain_tooltip(answer != nullptr ? (text + '\n' + verdict_on(*answer)).trimmed()
                                                     : text);
    }
    if (role != Qt::ForegroundRole) return {};
    const Theme& theme = appearance_.theme();
    const Result result = answer != nullptr ? answer->result : Result::Unmarked;
    if (result == Result::Wrong || has_problem) return theme.error;
    if (result == Result::Unclear || column.field == Field::Revealed) return theme.highlight;
    return result == Result::Right ? theme.accent : theme.text;
}

Qt::ItemFlags ClassModel::flags(const QModelIndex& index) const {
    const Field field = columns_.at(index.column()).field;
    // There can be no copy of what cannot be read.
    const bool is_typed =
        (field == Field::Mark || field == Field::Comment) && rows_.at(index.row()).model;
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, is_typed);
}

bool ClassModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    Feedback feedback = rows_.at(index.row()).feedback;
    (columns_.at(index.column()).field == Field::Mark ? feedback.mark : feedback.comment) =
        value.toString().toStdString();
    set_feedback(index.row(), feedback);
    return true;
}

}  // namespace throng::ui
