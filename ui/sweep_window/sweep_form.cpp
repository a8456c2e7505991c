#include "sweep_window/sweep_form.hpp"

#include "base/limits.hpp"
#include "math/round_numbers.hpp"
#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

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
            axis.values.push_back(parse_number(rounded(value, 15)).value_or(value));
            value = round_step_above(1.01 * value);
        }
    }
    if (axis.values.empty()) {
        const double step =
            std::max(round_step_above((high - low) / 12), setting.kind == Kind::Whole ? 1.0 : 0.0);
        axis.stride = {low, high, parse_number(rounded(step)).value_or(step)};
    }
    return axis;
}

}  // namespace

SweepForm::SweepForm()
    : repeats_(new NumberField("repeats", tr("Repeats"), {1, limits::sweep_runs}, Kind::Whole)),
      seconds_(new NumberField("seconds", tr("The length of a run"), Sweep::durations)),
      average_last_(new NumberField("average_last", tr("The time to average"), Sweep::durations)),
      metric_(choice("metric", tr("Metric"))) {
    auto* const form = new QFormLayout(this);
    form->setContentsMargins({});
    const std::array labels{tr("Vary"), tr("And")};
    for (std::size_t index = 0; index < axes_.size(); ++index) {
        AxisFields& fields = axes_[index];
        const QString spoken = index == 0 ? tr("First parameter") : tr("Second parameter");
        fields = {
            choice(QString("parameter_%1").arg(index + 1), spoken),
            named<QLineEdit>(QString("values_%1").arg(index + 1), tr("%1's values").arg(spoken))};
        fields.values->setToolTip(
            plain_tooltip(tr("A range, as in 0 to 3 by 0.1, or a list, as in 1, 2, 5")));
        form->addRow(labels[index], fields.parameter);
        form->addRow(tr("over"), fields.values);
        connect(fields.parameter, &QComboBox::activated, this,
                [this, &fields] { suggest_values(fields); });
    }
    form->addRow(tr("Repeats"), repeats_);
    form->addRow(tr("Run for (s)"), seconds_);
    form->addRow(tr("Average last (s)"), average_last_);
    form->addRow(tr("Metric"), metric_);

    for (const QComboBox* box : findChildren<QComboBox*>()) {
        connect(box, &QComboBox::activated, this, &SweepForm::entered);
        connect(box, &QComboBox::activated, this, &SweepForm::edited);
    }
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        connect(field, &QLineEdit::textEdited, this, &SweepForm::edited);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (!field->isModified()) return;
            field->setModified(false);
            Q_EMIT entered();
        });
    }
}

void SweepForm::suggest_values(const AxisFields& fields) const {
    const QVariant chosen = fields.parameter->currentData();
    fields.values->setEnabled(chosen.isValid());
    fields.values->setText(
        chosen.isValid() ? to_qt(spell_axis(*model_, usual_axis(model_->parameters[chosen.toUInt()],
                                                                chosen.toUInt())))
                         : QString());
}

void SweepForm::show_sweep(const SharedModel& shared, const std::optional<Sweep>& sweep,
                           MetricId charted) {
    model_ = shared;
    const Model& model = *shared;
    const Sweep shown =
        sweep.value_or(Sweep{.repeats = 3, .seconds = 30, .average_last = 10, .metric = charted});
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
    }
    repeats_->set_value(static_cast<double>(shown.repeats));
    seconds_->set_value(shown.seconds);
    average_last_->set_value(shown.average_last);
    metric_->clear();
    for (const Metric& metric : model.metrics) metric_->addItem(translated(metric.label));
    metric_->setCurrentIndex(static_cast<int>(shown.metric));
}

MetricId SweepForm::chosen_metric() const {
    return metric_->currentIndex();
}

Sweep SweepForm::sweep() const {
    Sweep sweep{{},
                static_cast<std::size_t>(repeats_->value()),
                seconds_->value(),
                average_last_->value(),
                chosen_metric()};
    for (const AxisFields& fields : axes_) {
        if (!fields.parameter->currentData().isValid()) continue;
        try {
            sweep.axes.push_back(parse_axis(*model_, fields.parameter->currentData().toUInt(),
                                            fields.values->text().toStdString()));
        } catch (const InputError& error) {
            throw error.after(fields.parameter->currentText().toStdString() + ": ");
        }
    }
    check_sweep(*model_, sweep);
    return sweep;
}

}  // namespace throng::ui
