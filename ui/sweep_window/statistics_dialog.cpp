#include "sweep_window/statistics_dialog.hpp"

#include "base/limits.hpp"
#include "model/statistics.hpp"
#include "plot/diagram.hpp"
#include "text/csv.hpp"
#include "widgets/number_field.hpp"
#include "widgets/text_table.hpp"

#include <QBoxLayout>

namespace throng::ui {
namespace {

/// Running on makes the run at most this many times as long.
constexpr Step patience = 16;

QStringList heads_of_statistics() {
    QStringList heads{StatisticsDialog::tr("Metric"), StatisticsDialog::tr("Mean")};
    for (const Statistic& statistic : statistics) heads << translated(statistic.label);
    return heads << StatisticsDialog::tr("Settled");
}

}  // namespace

StatisticsDialog::StatisticsDialog(QWidget& parent, ExportDialog::Suggestion suggestion,
                                   ExperimentFile experiment, Step until)
    : QDialog(&parent),
      suggestion_(std::move(suggestion)),
      experiment_(std::move(experiment)),
      clock_(experiment_.script.start),
      until_(until),
      average_last_(new NumberField("average_last", tr("The time to average"), Sweep::durations)),
      span_(plain_label(StyleRole::Plain)),
      table_(
          text_table("statistics_table", tr("Statistics of each metric"), heads_of_statistics())),
      run_on_(push_button(
          "run_on", tr("Run &Until Settled"),
          [this] {
              measure(std::min(limits::steps,
                               std::max(patience * until_, clock_.steps_in(longest_wait_for_end))));
          })),
      save_(push_button("save", tr("Save as &CSV…"), [this] { save(); })),
      job_(new JobBar) {
    setWindowTitle(experiment_.variants.empty() ? tr("Statistics") : tr("Statistics of Run A"));
    setAttribute(Qt::WA_DeleteOnClose);
    average_last_->set_value(as_rounded(clock_.seconds_at(until) / 2, 2));
    run_on_->setToolTip(plain_tooltip(
        tr("Goes on, apart from the run in the window, for up to %1 times as long").arg(patience)));

    auto* const top = new QHBoxLayout;
    top->addWidget(plain_label(StyleRole::Plain, tr("Over the last")));
    top->addWidget(average_last_);
    top->addWidget(span_, 1);
    top->addWidget(run_on_);
    top->addWidget(save_);
    auto* const column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(table_, 1);
    column->addWidget(job_);
    resize(62 * fontMetrics().height(), 26 * fontMetrics().height());

    connect(average_last_, &QLineEdit::textEdited, this, [this] { measure(0); });
    measure(0);
}

void StatisticsDialog::measure(Step most_steps) {
    job_->abandon();
    table_->setRowCount(0);
    for (QPushButton* button : {run_on_, save_}) button->setEnabled(false);
    span_->setText(tr("s of %1 s").arg(to_qt(rounded(clock_.seconds_at(until_), 5))));
    try {
        const Batch batch{
            .steps = until_,
            .reading_steps = std::max<Step>(1, clock_.steps_in(average_last_->value())),
            .takes_statistics = true,
            .judges_drift = true,
            .most_steps = most_steps};
        check_batch(batch, clock_);
        auto outcome = std::make_shared<Outcome>();
        const auto work = [outcome, batch, script = experiment_.script](const Progress& progress) {
            Replay run(script);
            const auto longest =
                static_cast<double>(std::max<Step>({1, batch.steps, batch.most_steps}));
            const auto result = run_batch(
                run, batch, [&] { progress.at(static_cast<double>(run.step()) / longest); },
                progress.stop());
            progress.at(1);
            if (result) *outcome = static_cast<const Outcome&>(*result);
        };
        job_->start(tr("Replaying for every sample"), work,
                    [this, outcome] { show_outcome(*outcome); });
    } catch (const InputError& error) {
        job_->complain(to_qt(capitalised(error.what())));
    }
}

void StatisticsDialog::show_outcome(const Outcome& outcome) {
    const Model& model = experiment_.model();
    until_ = outcome.steps;
    span_->setText(tr("s of %1 s").arg(to_qt(rounded(clock_.seconds_at(until_), 5))));
    CsvRow header = CsvRow().text("metric").text("mean");
    for (const Statistic& statistic : statistics) header.text(statistic.suffix.substr(1));
    csv_ = header.text("settled").line();
    for (MetricId id = 0; id < model.metrics.size(); ++id) {
        const Metric& metric = model.metrics[id];
        if (!outcome.readings[id] || !metric.fluctuates() || metric.is_theory) continue;
        std::vector<Reading> values{outcome.readings[id]};
        for (std::size_t each = 0; each < statistics.size(); ++each)
            values.push_back(outcome.readings[statistic_of(model, id, each)]);
        Reading settled;
        if (outcome.drifting && !metric.is_total)
            settled = std::ranges::count(*outcome.drifting, id) == 0 ? 1 : 0;
        csv_ += CsvRow().text(metric.key).numbers(values).number(settled).line();

        QStringList cells{translated(Diagram::Axis::of(metric).title)};
        for (const Reading value : values) cells << (value ? to_qt(rounded(*value, 4)) : QString());
        const QString verdict = settled == 1 ? tr("yes") : tr("still drifting");
        cells << (settled ? verdict : QString());
        add_row(*table_, cells);
    }
    if (!outcome.drifting) job_->say(tr("The run is too short to tell whether it has settled."));
    run_on_->setEnabled(!outcome.drifting || !outcome.drifting->empty());
    save_->setEnabled(true);
}

void StatisticsDialog::save() {
    ask_where_to_save(
        *this,
        {tr("Save as CSV"), suggestion_.folder, suggestion_.name, tr("Tables (*.csv)"), {".csv"}},
        [this](const QString& path) {
            job_->start(
                tr("Saving"),
                [file = to_path(path), bytes = QByteArray::fromStdString(csv_)](
                    const Progress& /*progress*/) { write_bytes(file, bytes); },
                [this, path] { job_->say(tr("Saved “%1”.").arg(QFileInfo(path).fileName())); });
        });
}

}  // namespace throng::ui
