#include "lesson/page_rows.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "text/numbers.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace throng::ui {
namespace {

/// The kinds of answer are listed as these, and then the metrics.
enum AnswerKind : std::uint8_t { InWords, GivenNumber, FirstMetric };

QLineEdit* hinted_field(const QString& name, const QString& hint) {
    auto* const field = named<QLineEdit>(name, hint);
    field->setPlaceholderText(hint);
    return field;
}

double number_of(const QLineEdit& field, Range allowed) {
    const Setting rule{.limits = allowed};
    const std::string typed = field.text().toStdString();
    if (const auto number = parse_value(rule, typed)) return *number;
    // The limits of a right value are too wide to be worth telling.
    throw InputError(Cause::BadValue, allowed == Expected::limits
                                          ? "must be a number" + comma_advice(typed)
                                          : refusal(rule, typed));
}

}  // namespace

ControlRow::ControlRow()
    : control_(named<QComboBox>("control", tr("The control that matters"))),
      value_(hinted_field("try", tr("A value to try"))) {
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(control_, 1);
    row->addWidget(value_, 1);
    setFocusProxy(control_);
    connect(control_, &QComboBox::activated, this, [this] {
        value_->clear();
        take();
    });
    connect(value_, &QLineEdit::textEdited, this, &ControlRow::take);
}

/// The controls are listed as none, then the parameters, then the actions.
void ControlRow::show_page(Page* page) {
    page_ = page;
    control_->clear();
    value_->clear();
    conclude({});
    if (page == nullptr) return;
    const Model& model = page->experiment->model();
    control_->addItem(tr("None"));
    for (const Setting& parameter : model.parameters)
        control_->addItem(translated(parameter.label));
    for (const Action& action : model.actions) control_->addItem(translated(action.label));
    const auto* const cue = std::get_if<Cue>(&page->control);
    value_->setEnabled(cue != nullptr);
    if (const auto* const act = std::get_if<Act>(&page->control))
        control_->setCurrentIndex(static_cast<int>(1 + model.parameters.size() + act->action));
    if (cue == nullptr) return;
    control_->setCurrentIndex(static_cast<int>(1 + cue->parameter));
    if (cue->value) value_->setText(to_qt(spell(model.parameters[cue->parameter], *cue->value)));
}

void ControlRow::take() {
    const std::vector<Setting>& parameters = page_->experiment->model().parameters;
    const auto chosen = static_cast<std::size_t>(control_->currentIndex());
    page_->control = {};
    if (chosen > parameters.size()) page_->control = Act{chosen - 1 - parameters.size()};
    value_->setEnabled(chosen > 0 && chosen <= parameters.size());
    if (!value_->isEnabled()) {
        conclude({});
        return;
    }
    const Setting& parameter = parameters[chosen - 1];
    const std::string typed = value_->text().trimmed().toStdString();
    const std::optional<double> value = parse_value(parameter, typed);
    page_->control = Cue{chosen - 1, value};
    conclude(value || typed.empty()
                 ? QString()
                 : tr("The value to try %1.").arg(to_qt(refusal(parameter, typed))));
}

AnswerRow::AnswerRow()
    : kind_(named<QComboBox>("answer_kind", tr("What the student answers with"))),
      details_(new QWidget),
      value_(hinted_field("expect", tr("The right value"))),
      unit_(hinted_field("unit", tr("Unit"))),
      after_(hinted_field("after", tr("In their run, or after … s"))),
      tolerance_(hinted_field("tolerance", tr("Tolerance"))) {
    after_->setToolTip(plain_tooltip(
        tr("Left empty, it is measured in the student's run as they left it. With a number, so "
           "many seconds into this page's scene, with their own seed and values.")));
    tolerance_->setToolTip(tr("Such as 0.05, or 5%"));
    auto* const row = new QHBoxLayout(details_);
    row->setContentsMargins({});
    row->addWidget(value_, 2);
    row->addWidget(after_, 3);
    row->addWidget(unit_, 1);
    row->addWidget(plain_label(StyleRole::Plain, tr("within")));
    row->addWidget(tolerance_, 1);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(kind_);
    column->addWidget(details_);
    setFocusProxy(kind_);
    connect(kind_, &QComboBox::activated, this, [this](int kind) {
        if (kind >= FirstMetric)
            unit_->setText(to_qt(page_->experiment->model().metrics[kind - FirstMetric].unit));
        take();
    });
    for (const QLineEdit* field : {value_, unit_, after_, tolerance_})
        connect(field, &QLineEdit::textEdited, this, &AnswerRow::take);
}

void AnswerRow::show_page(Page* page) {
    page_ = page;
    kind_->clear();
    conclude({});
    if (page == nullptr) return;
    kind_->addItems({tr("In words"), tr("A number that I give")});
    for (const Metric& metric :
         page->experiment ? page->experiment->model().metrics : std::vector<Metric>())
        kind_->addItem(tr("A number: %1").arg(translated(metric.label)));
    const Expected expected = page->expected.value_or(Expected());
    const auto* const measured = std::get_if<Measurement>(&expected.value);
    if (page->expected)
        kind_->setCurrentIndex(
            measured != nullptr ? FirstMetric + static_cast<int>(measured->metric) : GivenNumber);
    value_->setText(kind_->currentIndex() == GivenNumber
                        ? to_qt(exact(std::get<double>(expected.value)))
                        : QString());
    after_->setText(measured != nullptr && measured->after ? to_qt(exact(*measured->after))
                                                           : QString());
    unit_->setText(to_qt(expected.unit));
    tolerance_->setText(to_qt(spell(expected.tolerance)));
    show_fields();
}

void AnswerRow::show_fields() {
    const int kind = kind_->currentIndex();
    details_->setVisible(kind != InWords);
    value_->setVisible(kind == GivenNumber);
    after_->setVisible(kind >= FirstMetric);
    // A metric has its own.
    unit_->setVisible(kind == GivenNumber);
}

void AnswerRow::take() {
    show_fields();
    const int kind = kind_->currentIndex();
    Expected expected{.unit = unit_->text().trimmed().toStdString()};
    QString subject;
    try {
        if (kind == GivenNumber) {
            subject = tr("The right value");
            expected.value = number_of(*value_, Expected::limits);
        } else if (kind != InWords) {
            subject = tr("The time");
            const bool is_timed = !after_->text().trimmed().isEmpty();
            expected.value = Measurement{
                static_cast<MetricId>(kind - FirstMetric),
                is_timed ? std::optional(number_of(*after_, Sweep::durations)) : std::nullopt};
        }
        subject = tr("The tolerance");
        if (kind != InWords) expected.tolerance = parse_tolerance(tolerance_->text().toStdString());
    } catch (const InputError& error) {
        conclude(tr("%1 %2.").arg(subject, to_qt(error.what())));
        return;
    }
    page_->expected = kind == InWords ? std::nullopt : std::optional(expected);
    conclude({});
}

}  // namespace throng::ui
