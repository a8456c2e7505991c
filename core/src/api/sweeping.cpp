#include "api/sweeping.hpp"

#include "api/inside.hpp"
#include "api/values.hpp"
#include "base/limits.hpp"
#include "experiment/overrides.hpp"
#include "model/statistics.hpp"
#include "sweep/table.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <numeric>

namespace throng::api {
namespace {

SweepAxis axis_of(const SweepOptions::Axis& axis, const Inside::Contents& contents) {
    std::string assignment = axis.key + '=';
    for (const Value& value : axis.values)
        assignment += (&value != axis.values.data() ? "," : "") + text_of(value);
    compares(contents.file, assignment, contents.chosen);
    const auto [parameter, values] = split_assignment(assignment, contents.model());
    try {
        return parse_axis(contents.model(), parameter, values);
    } catch (const InputError& error) {
        throw bad_option(error.cause(), "vary " + excerpt(assignment) + ": " + error.what());
    }
}

void join(std::span<const std::string> keys, const Model& model, Sweep& sweep) {
    std::vector<SettingId> parameters;
    std::string names;
    for (const std::string& key : keys) {
        parameters.push_back(named_in("together", key, keys_of(model.parameters)));
        append_item(names, key, ",");
    }
    try {
        move_together(model, sweep, parameters);
    } catch (const InputError& error) {
        throw bad_option(error.cause(), "together " + excerpt(names) + ": " + error.what());
    }
}

void adjust(Sweep& sweep, const SweepOptions& options, const Model& model) {
    const auto time = [](std::string_view option, double seconds) {
        require_within(option, seconds, Sweep::durations);
        return seconds;
    };
    for (const std::vector<std::string>& keys : options.together) join(keys, model, sweep);
    if (options.repeats) {
        require_within("repeats", static_cast<double>(*options.repeats), {1, limits::sweep_runs});
        sweep.repeats = *options.repeats;
    }
    if (options.seconds && options.steps)
        throw InputError(Cause::Conflict, "give seconds or steps, and not both");
    if (options.steps)
        require_within("steps", static_cast<double>(*options.steps), {0, limits::steps});
    if (options.seconds || options.steps) sweep.steps = options.steps;
    if (options.seconds) sweep.seconds = time("seconds", *options.seconds);
    if (options.average_last) sweep.average_last = time("average_last", *options.average_last);
    if (options.until_settled) sweep.until_settled = time("until_settled", *options.until_settled);
    if (options.continuation)
        sweep.continuation = static_cast<Sweep::Continuation>(*options.continuation);
    sweep.has_statistics = sweep.has_statistics || options.statistics;
    if (!options.metric) return;
    const std::vector<Metric> all = with_statistics(model);
    const auto statistic = find_name(*options.metric, keys_of(all));
    choose_metric(
        model, sweep,
        statistic ? *statistic : named_in("metric", *options.metric, keys_of(model.metrics)));
}

/// It has the `columns_of` the sweep, but for the two that only a file needs.
Table rows_of(const SweepPlan& plan, std::span<const Outcome> outcomes) {
    const Model& model = plan.model();
    Table table{{empty_column<std::int64_t>("run"), empty_column<std::int64_t>("seed")}};
    for (const SweepAxis& axis : plan.sweep().axes)
        table.columns.push_back(empty_column(model.parameters[axis.parameter]));
    const bool is_continued = !plan.direction_of(0).empty();
    if (is_continued) table.columns.push_back(empty_column<std::string>("direction"));
    for (const Metric& metric : plan.metrics())
        table.columns.push_back(empty_column<double>(metric.key));
    if (plan.sweep().until_settled) table.columns.push_back(empty_column<std::int64_t>("steps"));
    table.columns.insert(table.columns.end(),
                         {empty_column<double>("settled"), empty_column<std::string>("drifting")});

    for (std::size_t run = 0; run < outcomes.size(); ++run) {
        const auto& [readings, steps, drifting] = outcomes[run];
        std::size_t column = 0;
        const auto add = [&]<class Cell>(Cell cell) {
            cells_of<Cell>(table, column++).push_back(std::move(cell));
        };
        add(static_cast<std::int64_t>(run));
        add(static_cast<std::int64_t>(plan.seed_of(run)));
        for (const auto [id, value] : plan.changes_of(run))
            append(table.columns[column++], model.parameters[id], value);
        if (is_continued) add(std::string(plan.direction_of(run)));
        for (const Reading reading : readings) add(or_nan(reading));
        if (plan.sweep().until_settled) add(steps);
        add(or_nan(drifting ? Reading(drifting->empty()) : std::nullopt));
        add(drifting ? names_of(model, *drifting) : "");
    }
    return table;
}

}  // namespace

ExperimentFile with_sweep(const Experiment& experiment, const SweepOptions& options,
                          Warnings& warnings) {
    const Inside::Contents& contents = Inside::of(experiment);
    ExperimentFile alone = contents.file.only(contents.run());
    Sweep sweep = alone.sweep.value_or(Sweep());
    if (!options.vary.empty()) {
        sweep = {.metric = sweep.metric > 0 ? subject_of(alone.model(), sweep.metric) : 0};
        for (const SweepOptions::Axis& axis : options.vary)
            sweep.axes.push_back(axis_of(axis, contents));
        if (!options.seconds && !options.steps)
            throw bad_option(Cause::Missing,
                             "seconds is missing: say how long each run is, in those or in steps");
    } else if (!alone.sweep) {
        throw bad_option(
            Cause::Missing,
            "vary is missing: the experiment has no sweep of its own, so say what to vary");
    }
    adjust(sweep, options, alone.model());
    if (sweep.has_statistics && sweep.average_last == 0)
        throw bad_option(Cause::Missing,
                         "average_last is missing: statistics need a time to be taken over");
    for (const SweepAxis& axis : sweep.axes) {
        const std::string& key = alone.model().parameters[axis.parameter].key;
        if (contents.assigned.contains(key))
            warnings.push_back("the value given to " + key +
                               " has no effect, because the sweep varies it");
    }
    alone.sweep = std::move(sweep);
    return alone;
}

MetricId DriftCount::metric() const {
    return subject_of(plan_.model(), plan_.sweep().metric);
}

void DriftCount::add(const SweepRow& row) {
    ++rows_;
    if (row.outcome.drifting) drifting_ += std::ranges::count(*row.outcome.drifting, metric());
}

std::optional<std::string> DriftCount::warning() const {
    if (drifting_ == 0) return std::nullopt;
    return plan_.model().metrics[metric()].key + " was still drifting in " + grouped(drifting_) +
           " of " + grouped(rows_) + " runs, which the column `drifting` shows";
}

}  // namespace throng::api

throng::Swept throng::sweep(const Experiment& experiment, const SweepOptions& options,
                            const Progress& progress) {
    constexpr std::size_t most_failures_told = 10;
    Swept swept;
    const SweepPlan plan(api::with_sweep(experiment, options, swept.warnings));
    plan.check();
    std::vector<std::size_t> runs(plan.size());
    std::iota(runs.begin(), runs.end(), 0);
    std::vector<Outcome> outcomes(plan.size());
    std::map<std::size_t, std::string> failures;
    api::DriftCount drift(plan);
    double done = 0;
    const auto keep = [&](const SweepRow& row) {
        outcomes[row.run] = row.outcome;
        if (!row.failure.empty()) failures[row.run] = row.failure;
        drift.add(row);
        progress.at(++done / static_cast<double>(plan.size()));
    };
    run_sweep(plan, runs, api::jobs_meant(options.jobs), keep, progress.stop());
    progress.at(1);

    swept.rows = api::rows_of(plan, outcomes);
    for (const auto& [run, failure] : failures) {
        if (swept.warnings.size() < most_failures_told) swept.warnings.push_back(failure);
    }
    if (failures.size() > most_failures_told)
        swept.warnings.push_back(grouped(std::ssize(failures)) + " runs in all have no results");
    if (const auto warning = drift.warning()) swept.warnings.push_back(*warning);
    return swept;
}
