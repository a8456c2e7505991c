#pragma once

#include "base/progress.hpp"
#include "model/average.hpp"
#include "plot/diagram.hpp"
#include "sweep/runner.hpp"

#include <filesystem>

namespace throng {

/// A sweep's rows in memory, as they come in, and the figure that they make.
class SweepResults {
public:
    explicit SweepResults(SweepPlan plan);
    /// As they were saved with an experiment.
    SweepResults(const Results& saved, Theory theory);

    const SweepPlan& plan() const { return plan_; }
    void add(SweepRow row);
    std::size_t rows_done() const { return rows_done_; }
    bool has(std::size_t run) const { return !rows_[run].empty(); }
    /// Nothing if it is undefined, or not yet done.
    Reading reading(std::size_t run, MetricId metric) const {
        return has(run) ? rows_[run][metric] : std::nullopt;
    }

    /// Throws InputError if it varies more parameters than a figure can show.
    void check_drawable() const;
    /// A curve for one parameter, and a heat map for two.
    Diagram diagram(MetricId metric) const;
    /// To be saved with an experiment.
    Results to_keep() const;
    /// Of the rows that are done.
    std::string csv() const;
    /// The same, with their companion.
    void write(const std::filesystem::path& table) const;

private:
    void add_curves(Diagram& diagram, MetricId metric) const;
    Plot::Curve theory(MetricId metric) const;
    Diagram::HeatMap heat_map(MetricId metric) const;
    /// Over the seeds of one combination of values.
    Average average(std::size_t point, MetricId metric) const;

    SweepPlan plan_;
    std::vector<std::vector<Reading>> rows_;
    std::size_t rows_done_ = 0;
    int revision_ = plan_.model().revision;
    /// The model's own curve for one metric, which is finer than the sweep's values.
    MetricId predicted_metric_ = 0;
    std::vector<Vec2> predicted_;
};

/// Gets every row of a sweep, one seed at a time so that the whole figure takes shape early.
/// Those that `table` or the experiment has are reused, if they can be trusted. Throws Cancelled if
/// asked to stop.
void gather_rows(const SweepPlan& plan, const std::filesystem::path& table,
                 FunctionRef<void(const SweepRow&)> finished, const Progress& progress);

}  // namespace throng
