#pragma once

#include "export/export_commands.hpp"
#include "sweep/results.hpp"

#include <QDeadlineTimer>
#include <QDialog>

#include <mutex>

namespace throng::ui {

class SweepChart;
class SweepForm;

/// Sets up the experiment's sweep, runs it in the background, and opens any of its runs.
class SweepWindow : public QDialog {
    Q_OBJECT

public:
    SweepWindow(Document& document, const Appearance& appearance, const ExportCommands& exports,
                QWidget& parent);
    /// Hiding makes the fields and the chart report, so it is done while there is someone to hear.
    ~SweepWindow() override { hide(); }

    /// Null unless a sweep has been started, or was saved.
    const SweepResults* results() const { return results_.get(); }

private:
    /// Rows on their way from the sweep's threads.
    struct Inbox {
        std::mutex mutex;
        std::vector<SweepRow> rows;
    };

    void arrange();
    void add_csv_menu(const ExportCommands& exports);
    void reset();
    void take_saved(const Results& saved);
    void show_set_up();
    /// Says how many runs the form comes to, or what is wrong with it.
    std::optional<Sweep> read_form();
    void keep_set_up();
    void start(const ExperimentFile& experiment);
    void take_rows();
    void show_results();
    void describe(std::optional<std::size_t> run);
    void open_run(std::size_t run);

    Document& document_;
    SweepForm* form_;
    QLabel* count_;
    QLabel* remarks_;
    QPushButton* start_;
    QPushButton* export_;
    QPushButton* csv_;
    QPushButton* run_on_;
    SweepChart* chart_;
    QLabel* read_out_;
    JobBar* job_;
    std::unique_ptr<SweepResults> results_;
    std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
    QDeadlineTimer next_redraw_;
};

}  // namespace throng::ui
