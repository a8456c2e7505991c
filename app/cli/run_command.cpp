#include "cli/run_command.hpp"

#include "cli/opening.hpp"
#include "cli/run_report.hpp"
#include "cli/table_file.hpp"
#include "run/replay.hpp"
#include "supervisor.hpp"

#include <throng/execution.hpp>

#include <set>

namespace throng::app {
namespace {

namespace fs = std::filesystem;

bool writes_to_standard_output(const RunRequest& request) {
    return request.metrics == "-" || request.state == "-" || request.departures == "-" ||
           request.trajectories == "-" || request.space == "-" || request.save == "-";
}

void check_statistics(const RunRequest& request) {
    if (!request.average_last)
        throw InputError(Cause::Missing,
                         "--statistics needs a time to take them over; add --average-last T");
    if (writes_to_standard_output(request))
        throw InputError(
            Cause::NoEffect,
            "--statistics are in the report, and a file named - takes the place of that");
}

std::vector<std::string> columns_flag(const std::string& text, const Experiment& experiment) {
    const std::vector<Experiment::Declaration> columns = experiment.columns();
    Names keys = keys_of(columns);
    keys.emplace_back("all");
    std::vector<std::string> chosen = list_flag(text);
    for (const std::string& key : chosen) choice_flag("--columns", key, keys);
    return chosen;
}

Measuring measuring_of(const RunRequest& request, const Experiment& experiment) {
    const Clock clock(experiment.time_step());
    Measuring measuring{.every = request.every
                                     ? whole_flag("--every", *request.every, {1, limits::steps})
                                     : sample_interval,
                        .unwrap = request.unwrap,
                        .statistics = request.statistics,
                        .space = request.space.has_value()};
    if (request.metrics) measuring.metrics = {"all"};
    if (request.trajectories)
        measuring.trajectories = request.columns ? columns_flag(*request.columns, experiment)
                                                 : std::vector<std::string>{"x"};
    if (request.link)
        measuring.link =
            flag_value("--link", *request.link, {.limits = {1e-6, limits::coordinate}});
    if (request.statistics) check_statistics(request);
    if (!request.steps && !request.seconds) {
        const auto saved = experiment.saved_step();
        measuring.steps = saved ? *saved : experiment.natural_length();
    }
    if (request.steps) measuring.steps = whole_flag("--steps", *request.steps, {0, limits::steps});
    if (request.seconds) measuring.steps = seconds_flag("--seconds", *request.seconds, clock);
    if (request.average_last)
        measuring.averaged_steps =
            std::max<Step>(1, seconds_flag("--average-last", *request.average_last, clock));
    if (request.until_settled)
        measuring.most_steps =
            std::max<Step>(1, seconds_flag("--until-settled", *request.until_settled, clock));
    if (writes_to_standard_output(request) && !request.average_last) measuring.averaged_steps = 0;
    return measuring;
}

bool saves_in_place(const RunRequest& request) {
    std::error_code ignored;
    return request.save &&
           fs::equivalent(path_of(*request.save), path_of(request.experiment), ignored);
}

void check_destinations(const RunRequest& request) {
    if (request.json && writes_to_standard_output(request)) {
        throw InputError(Cause::Conflict, "--json and a file named - cannot share standard output");
    }
    std::set<fs::path> taken;
    const auto take = [&](const std::string& name) {
        if (name.starts_with("--"))
            throw InputError(Cause::Missing, "a file's name is missing before " + excerpt(name));
        const auto unique = unique_name(path_of(name));
        if (unique && !taken.insert(*unique).second) {
            throw InputError(Cause::Conflict,
                             (name == "-" ? "standard output" : name) +
                                 " is named twice, and one use would spoil the other");
        }
    };
    const auto take_output = [&](const Text& name) {
        if (!name) return;
        take(*name);
        if (request.start_from) protect_source(*request.start_from, *name);
    };
    take_output(request.save);
    if (!saves_in_place(request) && preset_named_by(request.experiment) == nullptr)
        take(request.experiment);
    for (const auto& table :
         {request.metrics, request.state, request.trajectories, request.departures, request.space})
        take_output(table);
}

/// Opened before the run, so that a bad path costs no time.
struct Outputs {
    Outputs(const RunRequest& request, Step every, Clock clock) {
        const auto open = [](const Text& name, auto& file) {
            if (name) file.emplace(path_of(*name));
        };
        open(request.metrics, metrics);
        const std::string tracks = request.trajectories.value_or("");
        if (canonical(path_of(tracks).extension().string()) != ".txt") {
            open(request.trajectories, trajectories);
        } else if (request.columns) {
            throw InputError(
                Cause::Conflict,
                "PedPy's format holds positions alone; for more columns, end the name in .csv",
                {tracks});
        } else {
            for_pedpy.emplace(path_of(tracks), every, clock.seconds_at(every));
        }
        open(request.space, space);
        open(request.state, state);
        open(request.departures, departures);
        open(request.save, save);
    }

    void add_rows(const Table& of_metrics, const Table& of_agents) {
        if (metrics) metrics->add(of_metrics);
        if (trajectories) trajectories->add(of_agents);
        if (for_pedpy) for_pedpy->add(of_agents);
    }

    /// One that cannot be put in its place does not cost the others theirs.
    void commit(const std::optional<Experiment>& experiment) {
        std::exception_ptr failure;
        const auto attempt = [&](auto& output, const auto& finish) {
            try {
                if (output) finish(*output);
            } catch (const std::runtime_error&) {
                if (!failure) failure = std::current_exception();
            }
        };
        const auto commit_table = [](auto& table) { table.commit(); };
        for (auto* const table : {&metrics, &trajectories, &state, &space, &departures})
            attempt(*table, commit_table);
        attempt(for_pedpy, commit_table);
        attempt(save, [&](OutputFile& file) {
            if (experiment) file.write(experiment->text());
            file.commit();
        });
        if (failure) std::rethrow_exception(failure);
    }

    std::optional<CsvFile> metrics;
    std::optional<CsvFile> trajectories;
    std::optional<PedPyFile> for_pedpy;
    std::optional<CsvFile> state;
    std::optional<CsvFile> space;
    std::optional<CsvFile> departures;
    std::optional<OutputFile> save;
};

void choose_execution(const RunRequest& request) {
    if (request.threads)
        set_thread_count(
            static_cast<int>(whole_flag("--threads", *request.threads, {1, limits::threads})));
    if (request.simd) set_instruction_set(*request.simd);
}

Experiment experiment_of(const RunRequest& request) {
    Experiment experiment = opened(request.experiment, request.overrides);
    if (request.start_from) {
        experiment.start_from(recording_flag("--start-from", *request.start_from),
                              request.start_frame
                                  ? std::optional(whole_flag("--start-frame", *request.start_frame,
                                                             {0, limits::steps}))
                                  : std::nullopt);
        warn(experiment.take_warnings());
    }
    if (!request.overrides.run && experiment.models().size() > 1)
        warn({"of the runs that this experiment compares, this is A; --run chooses"});
    // A run that is named is saved alone, but never over the comparison that it came from.
    if (request.overrides.run && !saves_in_place(request)) experiment.drop_other_runs();
    return experiment;
}

}  // namespace

std::string run_command(const RunRequest& request) {
    check_destinations(request);
    choose_execution(request);
    const Experiment experiment = experiment_of(request);
    Measuring measuring = measuring_of(request, experiment);

    std::optional<Supervisor> supervisor(std::in_place,
                                         std::max(measuring.steps, measuring.most_steps), "steps");
    Outputs outputs(request, measuring.every, Clock(experiment.time_step()));
    measuring.on_rows = std::bind_front(&Outputs::add_rows, &outputs);
    Run run(experiment);
    // It throws for a model that has none.
    if (outputs.departures) run.departures();
    const Progress progress(supervisor->stop_token(), [&](double /*share*/) {
        supervisor->reached(run.steps());
        warn(run.take_warnings());
    });
    Measurements measurements;
    std::optional<Experiment> played;
    try {
        measurements = run.measure(measuring, progress);
        if (outputs.state) outputs.state->add(run.agents());
        if (outputs.departures) outputs.departures->add(run.departures());
        if (outputs.space) outputs.space->add(measurements.space);
        if (outputs.save) played = run.experiment(progress);
        progress.at(1);
    } catch (const Cancelled&) {
        throw std::runtime_error("stopped at step " + std::to_string(run.steps()) +
                                 "; no file was written");
    }
    supervisor.reset();
    outputs.commit(played);

    if (writes_to_standard_output(request)) return {};
    return request.json ? report_as_json(run, measurements)
                        : report_as_text(run, measuring, measurements);
}

}  // namespace throng::app
