#include "sweep_window/sweep_form.hpp"

#include "base/limits.hpp"
#include "math/round_numbers.hpp"
#include "model/statistics.hpp"
#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

#include <numeric>

namespace throng::ui {
namespace {

QComboBox* choice(const QString& name, const QString& label) {
    auto* const box = named<QComboBox>(name, label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(20);
    return box;
}

/// Every choice, or about ten round values across the slider.
SweepAxis usual_axis(const Setting& setting, SettingId id) {
    const auto [low, high] = setting.slider;
    SweepAxis axis{id};
    if (setting.kind == Kind::Choice || setting.kind == Kind::Switch) {
        axis.values.resize(static_cast<std::size_t>(high) + 1);
        std::iota(axis.values.begin(), axis.values.end(), 0);
    } else if (setting.scale == Scale::Logarithmic) {
        // The top of such a slider can be a million agents, which is no first sweep.
        const double last = std::min(high, 10 * setting.initial);
        for (double value = round_step_above(std::max(low, setting.initial / 10)); value <= last;) {
            axis.values.push_back(to_figures(value, 15));
            value = round_step_above(1.01 * value);
        }
    }
    if (axis.values.empty()) {
        const double step =
            std::max(round_step_above((high - low) / 12), setting.kind == Kind::Whole ? 1.0 : 0.0);
        axis.stride = {low, high, as_rounded(step, 3)};
    }
    return axis;
}

/// The field's own limits are those of seconds.
Step steps_typed_in(const NumberField& field) {
    const Setting rule{.limits = {0, limits::steps}, .kind = Kind::Whole};
    const std::string typed = field.text().toStdString();
    if (const auto steps = parse_value(rule, typed)) return static_cast<Step>(*steps);
    throw InputError(Cause::BadValue,
                     field.accessibleName().toStdString() + ' ' + refusal(rule, typed) + '.');
}

QLayout* side_by_side(QWidget* stretched, QWidget* beside) {
    auto* const row = new QHBoxLayout;
    row->setSpacing(6);  // It would inherit none from a form whose two spacings differ.
    row->addWidget(stretched, 1);
    row->addWidget(beside, 1);
    return row;
}

}  // namespace

SweepForm::SweepForm()
    : form_(new QFormLayout(this)),
      repeats_(new NumberField("repeats", tr("Repeats"), {1, limits::sweep_runs}, Kind::Whole)),
      continuation_(choice("continue", tr("Where each run starts"))),
      length_(new NumberField("seconds", tr("The length of a run"), Sweep::durations)),
      length_unit_(choice("length_unit", tr("The unit of that length"))),
      average_last_(new NumberField("average_last", tr("The time to average"), Sweep::durations)),
      statistics_(tick_box("statistics", tr("Statistics"))),
      until_settled_(tick_box("until_settled", tr("Until settled,"))),
      limit_(new NumberField("limit", tr("The limit for settling"), Sweep::durations)),
      metric_(choice("metric", tr("Metric"))),
      statistic_(choice("statistic", tr("What of the metric to chart"))),
      curves_(tick_box("curves", tr("A curve for each value"))) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
    for (std::size_t index = 0; index < axes_.size(); ++index) add_axis_rows(index);
    continuation_->addItems(
        {tr("Afresh"), tr("Where the last ended"), tr("The same, there and back")});
    continuation_->setToolTip(
        plain_tooltip(tr("Carrying the state on from value to value shows hysteresis")));
    length_->setToolTip(plain_tooltip(tr("The length of a run, in seconds or in whole steps")));
    length_unit_->addItems({tr("seconds"), tr("steps")});
    statistics_->setToolTip(
        plain_tooltip(tr("Each metric's variance, susceptibility, Binder cumulant and standard "
                         "error over that time")));
    until_settled_->setToolTip(plain_tooltip(
        tr("A run that is still drifting goes on for twice as long, up to the limit")));
    statistic_->addItem(tr("Mean"));
    for (const Statistic& each : statistics) statistic_->addItem(translated(each.label));

    form_->addRow(tr("Repeats"), repeats_);
    form_->addRow(tr("Start each"), continuation_);
    form_->addRow(tr("Run for"), side_by_side(length_, length_unit_));
    form_->addRow(until_settled_,
                  side_by_side(limit_, plain_label(StyleRole::Plain, tr("s at most"))));
    form_->addRow(tr("Average last (s)"), side_by_side(average_last_, statistics_));
    form_->addRow(tr("Metric"), metric_);
    form_->addRow(tr("Chart its"), statistic_);
    form_->addRow(QString(), curves_);

    const auto chosen = [this] {
        if (statistic_->currentIndex() > 0 && sender() == statistic_) statistics_->setChecked(true);
        if (!statistics_->isChecked()) statistic_->setCurrentIndex(0);
        show_what_applies();
        Q_EMIT entered();
        Q_EMIT edited();
    };
    for (const QComboBox* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::activated, this, chosen);
    for (const QCheckBox* box : findChildren<QCheckBox*>())
        connect(box, &QCheckBox::clicked, this, chosen);
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        connect(field, &QLineEdit::textEdited, this, &SweepForm::edited);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (!field->isModified()) return;
            field->setModified(false);
            Q_EMIT entered();
        });
    }
}

void SweepForm::add_axis_rows(std::size_t index) {
    AxisFields& fields = axes_[index];
    const QString spoken = tr("Parameter %1").arg(index + 1);
    if (index > 0) {
        fields.joint =
            choice(QString("joint_%1").arg(index + 1), tr("How %1 is varied").arg(spoken));
        fields.joint->addItems({tr("And"), tr("In step")});
        fields.joint->setMinimumContentsLength(5);
        fields.joint->setToolTip(plain_tooltip(
            tr("And: every combination. In step: value for value with the parameter above")));
    }
    fields.parameter = choice(QString("parameter_%1").arg(index + 1), spoken);
    fields.values =
        named<QLineEdit>(QString("values_%1").arg(index + 1), tr("%1's values").arg(spoken));
    fields.values->setToolTip(
        plain_tooltip(tr("A range, as in 0 to 3 by 0.1, or a list, as in 1, 2, 5")));
    if (index > 0) {
        form_->addRow(fields.joint, fields.parameter);
    } else {
        form_->addRow(tr("Vary"), fields.parameter);
    }
    form_->addRow(tr("over"), fields.values);
    connect(fields.parameter, &QComboBox::activated, this,
            [this, &fields] { suggest_values(fields); });
}

void SweepForm::show_what_applies() {
    int dimensions = 0;
    bool has_offered = false;
    for (const AxisFields& fields : axes_) {
        const bool is_used = fields.parameter->currentData().isValid();
        if (is_used && (fields.joint == nullptr || fields.joint->currentIndex() == 0)) ++dimensions;
        if (!is_used && fields.joint != nullptr && dimensions > 1) fields.joint->setCurrentIndex(1);
        form_->setRowVisible(fields.parameter, is_used || !has_offered);
        form_->setRowVisible(fields.values, is_used);
        has_offered = has_offered || !is_used;
    }
    limit_->setEnabled(until_settled_->isChecked());
    form_->setRowVisible(curves_, dimensions > 1 && continuation_->currentIndex() == 0);
}

void SweepForm::suggest_values(const AxisFields& fields) const {
    const QVariant chosen = fields.parameter->currentData();

    fields.values->setText(
        chosen.isValid() ? to_qt(spell_axis(*model_, usual_axis(model_->parameters[chosen.toUInt()],
                                                                chosen.toUInt())))
                         : QString());
}

void SweepForm::show_sweep(const SharedModel& shared, const std::optional<Sweep>& sweep,
                           MetricId charted, Clock clock) {
    model_ = shared;
    const Model& model = *shared;
    Sweep shown =
        sweep.value_or(Sweep{.repeats = 3, .seconds = 30, .average_last = 10, .metric = charted});
    while (!fits(shown)) shown.axes.pop_back();
    for (std::size_t index = 0; index < axes_.size(); ++index) {
        const AxisFields& fields = axes_[index];
        fields.parameter->clear();
        if (index > 0) fields.parameter->addItem(tr("Nothing else"));
        for (uint id = 0; id < model.parameters.size(); ++id) {
            if (model.parameters[id].effect != Effect::Picture)
                fields.parameter->addItem(translated(model.parameters[id].label), id);
        }
        if (index < shown.axes.size())
            fields.parameter->setCurrentIndex(
                fields.parameter->findData(static_cast<uint>(shown.axes[index].parameter)));
        suggest_values(fields);
        if (index < shown.axes.size())
            fields.values->setText(to_qt(spell_axis(model, shown.axes[index])));
        if (fields.joint != nullptr)
            fields.joint->setCurrentIndex(
                index < shown.axes.size() && shown.axes[index].follows ? 1 : 0);
    }
    repeats_->set_value(static_cast<double>(shown.repeats));
    continuation_->setCurrentIndex(static_cast<int>(shown.continuation));
    length_->set_value(shown.steps ? static_cast<double>(*shown.steps) : shown.seconds);
    length_unit_->setCurrentIndex(shown.steps ? 1 : 0);
    until_settled_->setChecked(shown.until_settled.has_value());
    const double usual_limit =
        shown.steps ? std::ceil(clock.seconds_at(16 * *shown.steps)) : 16 * shown.seconds;
    limit_->set_value(shown.until_settled.value_or(std::min(usual_limit, Sweep::durations.high)));
    average_last_->set_value(shown.average_last);
    statistics_->setChecked(shown.has_statistics);
    metric_->clear();
    for (const Metric& metric : model.metrics) metric_->addItem(translated(metric.label));
    const bool is_own = shown.metric < std::max<std::size_t>(1, model.metrics.size());
    const MetricId subject = is_own ? shown.metric : subject_of(model, shown.metric);
    metric_->setCurrentIndex(static_cast<int>(subject));
    statistic_->setCurrentIndex(
        is_own ? 0 : 1 + static_cast<int>(shown.metric - statistic_of(model, subject, 0)));
    curves_->setChecked(shown.as_curves);
    show_what_applies();
}

bool SweepForm::fits(const Sweep& sweep) {
    return sweep.axes.size() <= most_axes && sweep.dimensions().size() <= 2;
}

SweepFigure SweepForm::figure() const {
    const auto own = static_cast<MetricId>(std::max(0, metric_->currentIndex()));
    const int statistic = statistic_->currentIndex();
    return {statistic > 0 ? statistic_of(*model_, own, statistic - 1) : own, curves_->isChecked()};
}

void SweepForm::allow_longer() {
    if (until_settled_->isChecked())
        limit_->set_value(std::min(2 * limit_->value(), Sweep::durations.high));
    until_settled_->setChecked(true);
    show_what_applies();
}

Sweep SweepForm::sweep() const {
    Sweep sweep{.repeats = static_cast<std::size_t>(repeats_->value()),
                .average_last = average_last_->value(),
                .metric = figure().metric,
                .has_statistics = statistics_->isChecked(),
                .continuation = static_cast<Sweep::Continuation>(continuation_->currentIndex()),
                .as_curves = figure().as_curves};
    if (length_unit_->currentIndex() == 0) {
        sweep.seconds = length_->value();
    } else {
        sweep.steps = steps_typed_in(*length_);
    }
    if (until_settled_->isChecked()) sweep.until_settled = limit_->value();
    for (const AxisFields& fields : axes_) {
        if (!fields.parameter->currentData().isValid()) continue;
        try {
            sweep.axes.push_back(parse_axis(*model_, fields.parameter->currentData().toUInt(),
                                            fields.values->text().toStdString()));
            sweep.axes.back().follows =
                fields.joint != nullptr && fields.joint->currentIndex() == 1;
        } catch (const InputError& error) {
            throw error.after(fields.parameter->currentText().toStdString() + ": ");
        }
    }
    if (!fits(sweep))
        throw InputError(
            Cause::OverLimit,
            tr("A figure can cross two parameters. Any more must be in step.").toStdString());
    check_sweep(*model_, sweep);
    return sweep;
}

}  // namespace throng::ui
