#include "fitting/fit_form.hpp"

#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>

namespace throng::ui {

FitForm::FitForm(Fit fit, std::span<const SettingId> likely)
    : blank_(std::move(fit)),
      form_(new QFormLayout(this)),
      metrics_(named<QListWidget>("match", tr("The metrics to match"))),
      average_last_(new NumberField("average_last", tr("The time to average"), Sweep::durations)),
      repeats_(new NumberField("repeats", tr("Seeds"), Fit::repeat_limits, Kind::Whole)) {
    form_->setContentsMargins({});
    form_->setVerticalSpacing(4);
    for (std::size_t index = 0; index < rows_.size(); ++index) add_row(index);
    if (!likely.empty())
        rows_[0].parameter->setCurrentIndex(
            std::max(0, rows_[0].parameter->findData(static_cast<uint>(likely.front()))));
    suggest_range(rows_[0]);

    const Model& recording = *blank_.recording.model;
    const std::vector<MetricId> usual = usual_metrics_to_fit(recording);
    // Ticking an item lays out the rows, which must have their style by then.
    metrics_->ensurePolished();
    for (MetricId id = 0; id < recording.metrics.size(); ++id) {
        auto* const item = new QListWidgetItem(translated(recording.metrics[id].label), metrics_);
        item->setToolTip(plain_tooltip(translated(recording.metrics[id].help)));
        item->setCheckState(std::ranges::count(usual, id) > 0 ? Qt::Checked : Qt::Unchecked);
    }
    average_last_->setPlaceholderText(tr("The second half"));
    repeats_->setPlaceholderText(tr("10 or more"));
    form_->addRow(tr("Match"), metrics_);
    form_->addRow(tr("Over last (s)"), average_last_);
    form_->addRow(tr("Seeds"), repeats_);
    show_what_applies();
}

void FitForm::add_row(std::size_t index) {
    constexpr Range any{-1e12, 1e12};
    const QString number = QString::number(index + 1);
    Row& row =
        rows_[index] = {named<QComboBox>("parameter_" + number, tr("Parameter %1").arg(number)),
                        new NumberField("from_" + number, tr("The least value"), any),
                        new NumberField("to_" + number, tr("The greatest value"), any)};
    row.parameter->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row.parameter->setMaxVisibleItems(20);
    if (index > 0) row.parameter->addItem(tr("Nothing else"));
    const Start& start = blank_.model.start;
    for (uint id = 0; id < start.model->parameters.size(); ++id) {
        if (can_be_fitted(start.model->parameters[id]) && !why_unused(start, id))
            row.parameter->addItem(translated(start.model->parameters[id].label), id);
    }
    auto* const range = new QHBoxLayout;
    range->setSpacing(6);
    range->addWidget(row.from, 1);
    range->addWidget(plain_label(StyleRole::Plain, tr("to")));
    range->addWidget(row.to, 1);
    form_->addRow(index == 0 ? tr("Search") : tr("And"), row.parameter);
    form_->addRow(tr("from"), range);
    connect(row.parameter, &QComboBox::activated, this, [this, &row] {
        suggest_range(row);
        show_what_applies();
    });
}

void FitForm::suggest_range(const Row& row) const {
    if (!row.parameter->currentData().isValid()) return;
    const Setting& parameter =
        blank_.model.model().parameters[row.parameter->currentData().toUInt()];
    // The top of such a slider can be a million agents.
    const double high = parameter.scale == Scale::Logarithmic && parameter.initial > 0
                            ? std::min(parameter.slider.high, 10 * parameter.initial)
                            : parameter.slider.high;
    row.from->set_value(parameter.slider.low);
    row.to->set_value(high);
}

void FitForm::show_what_applies() {
    bool has_offered = false;
    for (int index = 0; index < std::ssize(rows_); ++index) {
        const bool is_used = rows_[index].parameter->currentData().isValid();
        form_->setRowVisible(2 * index, is_used || !has_offered);
        form_->setRowVisible(2 * index + 1, is_used);
        has_offered = has_offered || !is_used;
    }
}

Fit FitForm::fit() const {
    Fit fit = blank_;
    for (const Row& row : rows_) {
        if (row.parameter->currentData().isValid())
            fit.unknowns.push_back(
                {row.parameter->currentData().toUInt(), {row.from->value(), row.to->value()}});
    }
    for (int row = 0; row < metrics_->count(); ++row) {
        if (metrics_->item(row)->checkState() == Qt::Checked) fit.metrics.push_back(row);
    }
    fit.average_last = average_last_->value_if_given();
    if (const auto repeats = repeats_->value_if_given())
        fit.repeats = static_cast<std::size_t>(*repeats);
    check_fit(fit);
    return fit;
}

}  // namespace throng::ui
