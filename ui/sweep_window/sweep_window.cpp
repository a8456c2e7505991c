#include "sweep_window/sweep_window.hpp"

#include "common/strings.hpp"
#include "export/figure_dialogs.hpp"
#include "sweep/table.hpp"
#include "sweep_window/sweep_chart.hpp"
#include "sweep_window/sweep_form.hpp"
#include "text/numbers.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace throng::ui {
namespace {

QString count_of(std::size_t runs) {
    return runs == 1
               ? SweepWindow::tr("1 run")
               : SweepWindow::tr("%1 runs").arg(to_qt(grouped(static_cast<std::int64_t>(runs))));
}

}  // namespace

SweepWindow::SweepWindow(Document& document, const Appearance& appearance,
                         const ExportCommands& exports, QWidget& parent)
    : QDialog(&parent),
      document_(document),
      form_(new SweepForm),
      count_(wrapped_label(StyleRole::Title)),
      remarks_(wrapped_label(StyleRole::Muted)),
      start_(new QPushButton(tr("&Start"))),
      export_(new QPushButton(tr("&Figure…"))),
      csv_(new QPushButton(tr("&CSV"))),
      run_on_(push_button("run_on", {},
                          [this] {
                              form_->allow_longer();
                              start_->click();
                          })),
      chart_(new SweepChart(appearance)),
      read_out_(plain_label(StyleRole::Muted)),
      job_(new JobBar) {
    setWindowTitle(tr("Sweep"));
    // Not kept on top, where it would hide the runs that it opens.
    setWindowFlags(Qt::Window);
    setAttribute(Qt::WA_QuitOnClose, false);
    count_->setObjectName("run_count");
    remarks_->setObjectName("remarks");
    read_out_->setObjectName("read_out");
    start_->setObjectName("start");
    start_->setDefault(true);
    export_->setObjectName("export");
    export_->setAutoDefault(false);
    add_csv_menu(exports);
    arrange();

    connect(form_, &SweepForm::edited, this, &SweepWindow::read_form);
    connect(form_, &SweepForm::entered, this, &SweepWindow::keep_set_up);
    connect(start_, &QPushButton::clicked, this, [this] {
        keep_set_up();
        document_.fetch_experiment(*this,
                                   [this](const ExperimentFile& experiment) { start(experiment); });
    });
    connect(export_, &QPushButton::clicked, this, [this, &exports] {
        (new SweepFigureDialog(*this, exports.suggestion("sweep"), *results_, form_->figure()))
            ->open();
    });
    connect(job_, &JobBar::ticked, this, &SweepWindow::take_rows);
    connect(job_, &JobBar::busy_changed, this, &SweepWindow::read_form);
    connect(chart_, &SweepChart::picked, this, &SweepWindow::describe);
    connect(chart_, &SweepChart::chosen, this, &SweepWindow::open_run);
    connect(&document, &Document::sweep_changed, this, &SweepWindow::show_set_up);
    connect(&document, &Document::opened, this, &SweepWindow::reset);
    reset();
}

void SweepWindow::add_csv_menu(const ExportCommands& exports) {
    csv_->setObjectName("csv");
    csv_->setAutoDefault(false);
    csv_->setMenu(new QMenu(csv_));
    const auto add = [&](const char* name, const QString& label, const auto& write) {
        csv_->menu()
            ->addAction(
                label, this,
                [this, &exports, name, write] {
                    const auto [folder, stem] = exports.suggestion(name);
                    ask_where_to_save(
                        *this, {tr("Save as CSV"), folder, stem, tr("Tables (*.csv)"), {".csv"}},
                        [this, write,
                         results = std::make_shared<SweepResults>(*results_)](const QString& path) {
                            try {
                                write(*results, to_path(path));
                                if (!job_->busy())
                                    job_->say(tr("Saved “%1”.").arg(QFileInfo(path).fileName()));
                            } catch (const std::exception& error) {
                                message_box(*this, QMessageBox::Warning, to_qt(error.what()),
                                            QMessageBox::Ok)
                                    ->open();
                            }
                        });
                })
            ->setObjectName(QString("csv_") + name);
    };
    add("runs", tr("A Row for Each &Run…"),
        [](const SweepResults& results, const std::filesystem::path& path) {
            results.write(path);
        });
    add("means", tr("&Means and Spreads…"),
        [](const SweepResults& results, const std::filesystem::path& path) {
            write_bytes(path, QByteArray::fromStdString(results.means_csv()));
        });
}

void SweepWindow::arrange() {
    const int line = fontMetrics().height();
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(start_);
    buttons->addWidget(export_);
    buttons->addWidget(csv_);
    auto* const side = new QWidget;
    side->setFixedWidth(21 * line);
    auto* const left = new QVBoxLayout(side);
    left->setContentsMargins({});
    left->addWidget(form_);
    left->addSpacing(6);
    left->addWidget(count_);
    left->addLayout(buttons);
    left->addWidget(run_on_);
    left->addWidget(remarks_, 1, Qt::AlignTop);

    read_out_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* const right = new QVBoxLayout;
    right->addWidget(chart_, 1);
    right->addWidget(read_out_);
    right->addWidget(job_);
    auto* const row = new QHBoxLayout(this);
    row->setSpacing(16);
    right->setSpacing(4);
    row->addWidget(side);
    row->addLayout(right, 1);
    resize(62 * line, 33 * line);
}

void SweepWindow::reset() {
    chart_->show_results(nullptr);
    results_.reset();
    job_->abandon();
    inbox_ = std::make_shared<Inbox>();
    remarks_->clear();
    if (const auto& saved = document_.results()) take_saved(*saved);
    show_set_up();
    describe(std::nullopt);
}

void SweepWindow::take_saved(const Results& saved) {
    try {
        auto results = std::make_unique<SweepResults>(saved, document_.theory());
        check_drawable(results->plan());
        results_ = std::move(results);
        job_->say(saved.revision == document_.model().revision
                      ? tr("%1 done.").arg(count_of(results_->rows_done()))
                      : tr("These runs were made with other arithmetic, and may differ if you open "
                           "them."));
    } catch (const InputError& error) {
        job_->complain(tr("The saved runs are not shown: %1.").arg(to_qt(error.what())));
    }
}

void SweepWindow::show_set_up() {
    const Model& model = document_.model();
    const std::vector<ChartId>& charts = document_.view().charts;
    form_->show_sweep(document_.shared_model(), document_.sweep(),
                      !charts.empty() && charts.front() < model.metrics.size() ? charts.front() : 0,
                      Clock(document_.snapshot()->start));
    show_results();
    read_form();
    if (const auto& sweep = document_.sweep(); sweep && !SweepForm::fits(*sweep))
        remarks_->setText(tr("This experiment's sweep varies %1 parameters, which throng-cli can "
                             "run. Here are the first.")
                              .arg(sweep->axes.size()));
}

std::optional<Sweep> SweepWindow::read_form() {
    std::optional<Sweep> sweep;
    try {
        sweep = form_->sweep();
        count_->setText(count_of(sweep->run_count()));
    } catch (const InputError& error) {
        count_->setText(to_qt(error.what()));
    }
    set_role(*count_, sweep ? StyleRole::Title : StyleRole::Error);
    start_->setEnabled(sweep && !job_->busy());
    run_on_->setEnabled(start_->isEnabled());
    return sweep;
}

void SweepWindow::keep_set_up() {
    if (const auto sweep = read_form()) document_.set_sweep(*sweep);
}

void SweepWindow::start(const ExperimentFile& experiment) {
    try {
        const SweepPlan plan(experiment);
        QStringList remarks;
        if (!experiment.variants.empty()) remarks << tr("Of the compared runs, A is swept.");
        if (!plan.experiment().script.events.empty())
            remarks << tr(
                "Every run replays the other changes that you made on the way. To sweep from the "
                "values as they are now, restart first.");
        plan.check();
        remarks_->setText(remarks.join("\n\n"));

        chart_->show_results(nullptr);
        results_ = std::make_unique<SweepResults>(plan);
        inbox_ = std::make_shared<Inbox>();
        const auto work = [plan, inbox = inbox_,
                           table = table_of(to_path(document_.path()))](const Progress& progress) {
            const auto deliver = [&](const SweepRow& row) {
                const std::scoped_lock lock(inbox->mutex);
                inbox->rows.push_back(row);
            };
            gather_rows(plan, table, deliver, progress);
        };
        job_->start(tr("Sweeping"), work,
                    [this] { job_->say(tr("%1 done.").arg(count_of(results_->rows_done()))); });
    } catch (const InputError& error) {
        job_->complain(to_qt(error.what()));
    }
}

void SweepWindow::take_rows() {
    if (!results_ || (job_->busy() && !next_redraw_.hasExpired())) return;
    QElapsedTimer cost;
    cost.start();
    std::vector<SweepRow> rows;
    {
        const std::scoped_lock lock(inbox_->mutex);
        rows.swap(inbox_->rows);
    }
    for (SweepRow& row : rows) {
        if (!row.failure.empty()) remarks_->setText(to_qt(row.failure) + '.');
        results_->add(std::move(row));
    }
    if (!rows.empty()) document_.keep_results(results_->to_keep());
    show_results();
    describe(chart_->picked_run());
    // A large map is drawn less often, to leave the processor to the sweep.
    next_redraw_.setRemainingTime(10 * cost.elapsed());
}

void SweepWindow::show_results() {
    chart_->show_results(results_.get(), form_->figure());
    const bool has_rows = results_ && results_->rows_done() > 0;
    for (QPushButton* button : {export_, csv_}) button->setEnabled(has_rows);
    for (QAction* action : csv_->menu()->actions()) action->setEnabled(has_rows);
    std::size_t drifting = 0;
    for (std::size_t run = 0; results_ && run < results_->plan().size(); ++run)
        drifting += results_->is_drifting(run, form_->figure().metric) ? 1 : 0;
    run_on_->setText(tr("%1 still drifting: Run &Longer").arg(count_of(drifting)));
    run_on_->setVisible(drifting > 0);
}

void SweepWindow::describe(std::optional<std::size_t> run) {
    if (!results_ || !run) {
        read_out_->setText(results_ ? tr("Click a point to open that very run. P comes back here.")
                                    : QString());
        return;
    }
    const MetricId metric = form_->figure().metric_in(results_->plan());
    const Reading value = results_->reading(*run, metric);
    read_out_->setText(
        (results_->is_drifting(*run, metric) ? tr("%1: %2, still drifting") : tr("%1: %2"))
            .arg(to_qt(results_->plan().describe(*run)),
                 value ? to_qt(rounded(*value, 4)) : tr("no value")));
}

void SweepWindow::open_run(std::size_t run) {
    auto [script, end] = results_->replay_of(run);
    document_.set_playing(false);
    document_.show_run({std::move(script), end});
    parentWidget()->raise();
    parentWidget()->activateWindow();
    if (!job_->busy())
        job_->say(tr("The run with %1 is in the main window. Undo there brings back what you had.")
                      .arg(to_qt(results_->plan().describe(run))));
}

}  // namespace throng::ui
