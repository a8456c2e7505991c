#include "cli/sweep_command.hpp"

#include "base/path.hpp"
#include "format/presets.hpp"
#include "messages.hpp"
#include "supervisor.hpp"
#include "sweep/journal.hpp"
#include "text/numbers.hpp"

#include <throng/execution.hpp>

namespace throng::app {
namespace {

SweepAxis vary_flag(const std::string& text, const Model& model) {
    const auto [parameter, values] = split_assignment(text, model);
    try {
        return parse_axis(model, parameter, values);
    } catch (const InputError& error) {
        throw bad_flag("--vary", text, error.what());
    }
}

/// --vary starts a new set-up; without it, the other flags adjust the experiment's own.
Sweep sweep_of(const SweepRequest& request, const Experiment& experiment) {
    Sweep sweep = experiment.sweep.value_or(Sweep());
    if (!request.vary.empty()) {
        sweep = {.metric = sweep.metric};
        for (const std::string& text : request.vary)
            sweep.axes.push_back(vary_flag(text, experiment.model()));
        if (!request.seconds)
            throw InputError(Cause::Missing, "say how long each run is, with --seconds T");
    } else if (!experiment.sweep) {
        throw InputError(
            Cause::Missing,
            request.experiment +
                " has no sweep of its own; say what to vary, as in --vary KEY=0:1:0.1");
    }
    if (request.repeats)
        sweep.repeats = whole_flag("--repeats", *request.repeats, {1, limits::sweep_runs});
    if (request.seconds)
        sweep.seconds = flag_value("--seconds", *request.seconds, {.limits = Sweep::durations});
    if (request.average_last)
        sweep.average_last =
            flag_value("--average-last", *request.average_last, {.limits = Sweep::durations});
    return sweep;
}

Shard shard_flag(const std::string& text) {
    const Names parts = split(text, '/');
    const std::int64_t number = parse_whole_number(parts.front()).value_or(0);
    const std::int64_t of = parse_whole_number(parts.back()).value_or(0);
    if (parts.size() != 2 || number < 1 || number > of || of > limits::sweep_runs)
        throw bad_flag("--shard", text, "write K/N, where K counts from 1 to N");
    return {static_cast<std::size_t>(number), static_cast<std::size_t>(of)};
}

}  // namespace

void sweep_command(const SweepRequest& request) {
    protect_source(request.experiment, request.output);
    const auto jobs =
        request.jobs ? whole_flag("--jobs", *request.jobs, {1, limits::threads}) : thread_count();
    const Shard shard = request.shard ? shard_flag(*request.shard) : Shard();

    Loaded loaded = load_experiment(request.experiment);
    warn(loaded.warnings);
    warn(request.overrides.apply_to(loaded.experiment));
    try {
        for (const std::string& text : request.vary)
            compares(loaded.experiment, text, request.overrides.named_run(loaded.experiment));
    } catch (const InputError& error) {
        throw of_flag("--vary", error, loaded.experiment);
    }
    if (!request.overrides.run && !loaded.experiment.variants.empty())
        warn({"of the runs that this experiment compares, A is swept; --run chooses"});
    Experiment experiment = loaded.experiment.only(request.overrides.run_meant(loaded.experiment));
    experiment.sweep = sweep_of(request, experiment);
    const SweepPlan plan(std::move(experiment));
    plan.check();

    SweepJournal journal(plan, shard, path_of(request.output),
                         request.resume ? SweepJournal::Mode::Resume : SweepJournal::Mode::Fresh);
    const std::vector<std::size_t> runs = journal.remaining();
    const auto done = [&] { return static_cast<std::int64_t>(journal.rows_done()); };
    const std::int64_t total = done() + std::ssize(runs);
    try {
        Supervisor supervisor(total, "runs", done());
        const auto keep = [&](const SweepRow& row) {
            journal.add(row);
            supervisor.reached(done());
            if (!row.failure.empty()) warn({row.failure});
        };
        run_sweep(plan, runs, static_cast<int>(jobs), keep, supervisor.stop_token());
        if (done() < total) throw std::runtime_error("stopped");
        journal.finish();
    } catch (const std::runtime_error& error) {
        if (done() == 0 || journal.partial_path().empty()) throw;
        const std::string cause = error.what();
        throw std::runtime_error(cause + (cause.ends_with('.') ? " " : ". ") + grouped(done()) +
                                 " of " + grouped(total) + " runs are kept in " +
                                 journal.partial_path().string() + "; add --resume to go on");
    }
}

}  // namespace throng::app
