#include "panels/number_editor.hpp"

#include "common/strings.hpp"
#include "look/slider_stops.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "widgets/basic.hpp"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include <algorithm>

namespace throng::ui {

NumberEditor::NumberEditor(SettingsModel& model, int row, Arrangement arrangement)
    : SettingEditor(model, row),
      stops_(slider_stops(setting())),
      slider_(new MarkedSlider),
      field_(new QLineEdit),
      reset_(icon_button("reset", tr("Reset %1").arg(label()))),
      error_(wrapped_label(StyleRole::Error)) {
    slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
    slider_->setPageStep(std::max(1, slider_->maximum() / 10));
    field_->setAlignment(Qt::AlignRight);
    for (QWidget* control : std::initializer_list<QWidget*>{slider_, field_}) {
        make_accessible(*control);
        control->installEventFilter(this);
    }
    arrange(arrangement);

    connect(&model, &SettingsModel::landmarks_changed, this,
            [this, &model, row] { show_landmark(model.landmark(row)); });
    show_landmark(model.landmark(row));
    connect(slider_, &QSlider::valueChanged, this, &NumberEditor::slide_to);
    connect(field_, &QLineEdit::editingFinished, this, &NumberEditor::submit_field);
    connect(reset_, &QToolButton::clicked, this, [this] { submit(reset_value()); });
}

void NumberEditor::arrange(Arrangement arrangement) {
    QLabel* const unit = plain_label(
        StyleRole::Muted, setting().unit.empty() ? QString() : '(' + to_qt(setting().unit) + ')');
    fit_field();

    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(0);
    grid->addWidget(new QLabel(label()), 0, 0);
    grid->addWidget(unit, 0, 1);
    grid->addWidget(field_, 0, 2);
    grid->addWidget(reset_, 0, 3);
    grid->addWidget(error_, 2, 0, 1, 4);
    grid->setColumnStretch(1, 1);
    if (arrangement == Arrangement::Panel) {
        grid->addWidget(slider_, 1, 0, 1, 4);
        return;
    }
    for (QWidget* unwanted : std::initializer_list<QWidget*>{unit, field_, reset_})
        unwanted->hide();
    slider_->setFixedWidth(90);
    grid->addWidget(slider_, 0, 4);
}

void NumberEditor::fit_field() {
    field_->setFixedWidth(field_->fontMetrics().horizontalAdvance("0000000") + 14);
}

/// The value that it opened with, and from there the model's default.
double NumberEditor::reset_value() const {
    return value() != first_value() ? first_value() : setting().initial;
}

void NumberEditor::refresh() {
    if (stops_[slider_->value()] != value()) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(nearest_stop(stops_, value()));
    }
    reset_->setEnabled(value() != reset_value());
    reset_->setToolTip(tr("Reset %1 to %2").arg(label(), to_qt(rounded(reset_value(), 4))));
    // A value that changes by itself must not overwrite what is being typed.
    if (field_->isModified()) return;
    show_text();
    error_->hide();
}

/// A long number is cut short, and says so, until the field has the keyboard.
void NumberEditor::show_text() {
    constexpr qsizetype most_characters = 7;
    const QString text = to_qt(exact(value()));
    field_->setText(field_->hasFocus() || text.size() <= most_characters
                        ? text
                        : to_qt(rounded(value(), 3)) + "…");
    field_->setCursorPosition(0);
}

void NumberEditor::show_landmark(const Landmark* landmark) {
    if (landmark == nullptr) {
        if (slider_->mark()) slider_->set_mark(std::nullopt);
        return;
    }
    const double share =
        static_cast<double>(nearest_stop(stops_, landmark->value)) / slider_->maximum();
    slider_->set_mark(
        {{share, translated(landmark->label) + ' ' + to_qt(rounded(landmark->value))}});
}

void NumberEditor::slide_to(int stop) {
    submit(stops_[stop]);
}

void NumberEditor::submit_field() {
    if (!field_->isModified()) return;
    const std::string text = field_->text().toStdString();
    if (const auto typed = parse_value(setting(), text)) {
        field_->setModified(false);
        submit(*typed);
        // Hands the single-letter shortcuts back.
        if (field_->hasFocus()) slider_->setFocus();
        return;
    }
    error_->setText(
        tr("%1 was not used: it %2.").arg(to_qt(in_quotes(text)), to_qt(refusal(setting(), text))));
    error_->show();
}

bool NumberEditor::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched == field_ && type == QEvent::FontChange) fit_field();
    // The slider's own signal comes too late: a click on its groove has moved it by then.
    if (watched == slider_ && type == QEvent::MouseButtonPress) set_dragging(true);
    if (watched == slider_ && type == QEvent::MouseButtonRelease) set_dragging(false);
    if (watched == field_ && type == QEvent::FocusIn && !field_->isModified()) show_text();
    if (watched == field_ && type == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        submit_field();
        show_text();
    }
    return type == QEvent::KeyPress && handle_key(watched, static_cast<QKeyEvent*>(event)->key());
}

bool NumberEditor::handle_key(const QObject* watched, int key) {
    if (watched == field_ && key == Qt::Key_Escape) {
        field_->setModified(false);
        refresh();
        slider_->setFocus();
        return true;
    }
    // Where stops repeat, an arrow key goes straight to the next value.
    if (watched == slider_ && (key == Qt::Key_Right || key == Qt::Key_Up)) {
        const auto above = std::ranges::upper_bound(stops_, value());
        if (above != stops_.end()) submit(*above);
        return true;
    }
    if (watched == slider_ && (key == Qt::Key_Left || key == Qt::Key_Down)) {
        const auto not_below = std::ranges::lower_bound(stops_, value());
        if (not_below != stops_.begin()) submit(*std::prev(not_below));
        return true;
    }
    return false;
}

}  // namespace throng::ui
