#include "api/inside.hpp"
#include "arguments.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "cli/catalogue.hpp"
#include "cli/fit_command.hpp"
#include "cli/import_command.hpp"
#include "cli/opening.hpp"
#include "cli/run_command.hpp"
#include "cli/summary_command.hpp"
#include "cli/sweep_command.hpp"
#include "experiment/script_validator.hpp"
#include "format/floor_plan.hpp"
#include "format/presets.hpp"
#include "io/output_file.hpp"
#include "messages.hpp"
#include "models/registry.hpp"
#include "platform/process.hpp"
#include "sweep/merge.hpp"

namespace throng::app {
namespace {

void print(const std::string& text) {
    OutputFile output("-");
    output.write(text);
    output.commit();
}

/// A bad file does not stop the rest from being checked.
int check(const std::vector<std::string>& files) {
    int status = Success;
    for (const std::string& file : files) {
        status = std::max(status, report_failures([&] {
                              warn(Experiment::open(path_of(file)).take_warnings());
                              print(file + ": ok\n");
                              return Success;
                          }));
    }
    return status;
}

SharedModel model_named_by(const std::string& argument) {
    try {
        return find_model(argument);
    } catch (const InputError&) {
        if (preset_named_by(argument) == nullptr && !std::filesystem::exists(path_of(argument)))
            throw;
    }
    return load_experiment(argument).experiment.script.start.model;
}

struct PlanRequest {
    std::string source;
    std::string output;
    OverrideFlags overrides;
};

void export_plan(const PlanRequest& request) {
    protect_source(request.source, request.output);
    const Experiment experiment = opened(request.source, request.overrides);
    warn(write_floor_plan(*scene_of(as_left(Inside::of(experiment).script(), limits::steps)),
                          path_of(request.output)));
}

template <class Value>
CLI::Option* add_required(CLI::App& command, const char* name, Value& value, const char* type,
                          const char* help) {
    return command.add_option(name, value, help)->required()->type_name(type);
}

void add_experiment(CLI::App& command, std::string& experiment, OverrideFlags& overrides) {
    add_required(command, "EXPERIMENT", experiment, "", "A .throng file, or a preset's name");
    add_overrides(command, overrides);
}

template <class Request>
void add_measuring_options(CLI::App& command, Request& request) {
    command.add_flag("--statistics", request.statistics,
                     "Add each metric's variance, susceptibility, Binder cumulant and standard "
                     "error over that time");
    option_adder(command)(
        "--until-settled", request.until_settled, "LIMIT",
        "Run on while any metric is still drifting, for up to LIMIT seconds in all");
}

void add_sweep_options(CLI::App& command, SweepRequest& request) {
    const auto option = option_adder(command);
    add_experiment(command, request.experiment, request.overrides);
    option("--vary", request.vary, "KEY=FROM:TO:STEP|KEY=A,B,C",
           "A parameter's values; may be repeated. Without it, the experiment's own sweep is run")
        ->allow_extra_args(false);
    option("--together", request.together, "KEY,KEY...",
           "These varied parameters move in step, value for value; may be repeated")
        ->allow_extra_args(false);
    option("--repeats", request.repeats, "N", "Runs of each combination, from seeds that count up");
    auto* const seconds = option("--seconds", request.seconds, "T", "How long each run is");
    option("--steps", request.steps, "N", "The same, in steps")->excludes(seconds);
    option("--average-last", request.average_last, "T",
           "Record metrics as their mean over the last T seconds");
    add_measuring_options(command, request);
    command
        .add_option_function<std::string>(
            "--continue",
            [&request](const std::string& way) {
                request.continuation = way.empty() ? "once" : way;
            },
            "Carry each run's state on to the next value; with `both`, go back again too")
        ->type_name("[both]")
        ->expected(0, 1);
    option("--metric", request.metric, "NAME", "The metric or statistic that its figure shows");
    command.add_flag("--curves", request.curves,
                     "Its figure is a family of curves, and not a heat map");
    option("--means", request.means, "F.csv",
           "Also write each combination's means and spreads over the seeds");
    add_required(command, "-o,--output", request.output, "F.csv",
                 "One row for each run; the set-up goes to F.sweep.throng");
    option("--jobs", request.jobs, "N", "Runs at a time; by default, one for each core");
    option("--shard", request.shard, "K/N",
           "Make only the Kth of every N runs, for `merge` to join");
    command.add_flag("--resume", request.resume, "Go on from F.csv.partial, if there is one");
}

void add_run_options(CLI::App& command, RunRequest& request) {
    const auto option = option_adder(command);
    add_experiment(command, request.experiment, request.overrides);
    auto* const steps = option(
        "--steps", request.steps, "N",
        "How far to run from step 0; by default the saved step, else its own end, else 20 s");
    option("--seconds", request.seconds, "T", "The same, in simulated seconds")->excludes(steps);
    option("--average-last", request.average_last, "T",
           "Report metrics as their mean over the last T seconds");
    add_measuring_options(command, request);
    option("--metrics", request.metrics, "F.csv",
           "Write step, time, every metric, and any parameter that changes");
    option("--every", request.every, "N",
           "Steps between rows of metrics and trajectories; by default 6");
    option("--state", request.state, "F.csv", "Write every agent's last state");
    option("--departures", request.departures, "F.csv",
           "Write when each walker left, and by which exit");
    auto* const trajectories = option("--trajectories", request.trajectories, "F.csv|F.txt",
                                      "Write every agent's positions; .txt is PedPy's format");
    option("--columns", request.columns, "KEY,KEY...|all", "Add these to the trajectories")
        ->needs(trajectories);
    command
        .add_flag("--unwrap", request.unwrap,
                  "Let the trajectories run on across the edges of a torus")
        ->needs(trajectories);
    auto* const space = option(
        "--space", request.space, "F.csv",
        "Write C(r), g(r), number fluctuations, mean squared displacement and cluster sizes");
    option("--link", request.link, "R",
           "How near two in a cluster are; by default, the model's reach")
        ->needs(space);
    auto* const from = option("--start-from", request.start_from, "F.throng",
                              "Start the agents where and as they are in a recording");
    option("--start-frame", request.start_frame, "N", "In this frame of it; by default the first")
        ->needs(from);
    option("--save", request.save, "F.throng", "Save the experiment at its last step");
    option("--threads", request.threads, "N", "By default, one for each core");
    option("--simd", request.simd, "auto|scalar|NAME", "The vector instructions to use");
    command.add_flag("--json", request.json, "Report in JSON");
}

void add_fit_options(CLI::App& command, FitRequest& request) {
    const auto option = option_adder(command);
    add_experiment(command, request.experiment, request.overrides);
    option("--to", request.recording, "F.throng",
           "The recording; by default, one that the experiment is compared with");
    option("--vary", request.vary, "KEY=FROM:TO",
           "A parameter to search; may be given up to four times")
        ->allow_extra_args(false)
        ->required();
    option("--match", request.match, "KEY,KEY...",
           "The recording's metrics to match; by default polarisation, mean_speed and "
           "nearest_distance")
        ->allow_extra_args(false);
    option("--repeats", request.repeats, "N", "Seeds at each point; by default 10 or more");
    option("--average-last", request.average_last, "T",
           "Match means over the last T seconds; by default, the second half");
    option("--jobs", request.jobs, "N", "Runs at a time; by default, one for each core");
    option("-o,--output", request.output, "F.throng",
           "Save the fitted model, with the recording beside it");
    command.add_flag("--json", request.json, "Report in JSON");
}

void add_import_options(CLI::App& command, ImportRequest& request) {
    add_required(command, "FILE", request.sources, "",
                 "A plan in DXF, SVG, GeoJSON or WKT; a network as a table, GraphML, GEXF, GML, "
                 "Pajek or Matrix Market; or one or more tables of tracks. --set answers any "
                 "question about it");
    add_required(command, "-o,--output", request.output, "F.throng", "Where to save it");
    option_adder(command)("--plan", request.plan, "F",
                          "A floor plan, or an experiment that has one, to lay under the tracks");
    add_overrides(command, request.overrides);
}

int run_program(int argc, char** argv) {
    CLI::App program(
        "Runs Throng's experiments without a window. A file named - is standard output.",
        program_name);
    program.require_subcommand(0, 1);

    bool json = false;
    CLI::App& list = *program.add_subcommand("list", "List the presets");
    list.add_flag("--json", json, "Print JSON");

    std::string model;
    CLI::App& describe =
        *program.add_subcommand("describe", "Show a model's parameters, metrics and actions");
    add_required(describe, "MODEL", model, "",
                 "A model's name, as `list` shows it; or a file or preset, for its own model");
    describe.add_flag("--json", json, "Print JSON");

    std::vector<std::string> files;
    CLI::App& check_files =
        *program.add_subcommand("check", "Say whether files are valid, without running them");
    add_required(check_files, "FILE", files, "", "Experiment files");

    SummaryRequest handed_in;
    CLI::App& summarise_files = *program.add_subcommand(
        "summary", "Replay files that were handed in, and print a CSV row for each");
    add_required(summarise_files, "FILE", handed_in.files, "",
                 "Experiment files, or a folder of them");
    option_adder(summarise_files)(
        "--against", handed_in.against, "F",
        "The task, by which to mark and to list changes; by default, a folder's starting point");
    option_adder(summarise_files)("--time-limit", handed_in.time_limit, "T",
                                  "Seconds to wait for each file's replays; by default 60");

    RunRequest request;
    CLI::App& run = *program.add_subcommand("run", "Run an experiment, and report or record it");
    add_run_options(run, request);

    SweepRequest sweep_request;
    CLI::App& sweep =
        *program.add_subcommand("sweep", "Run an experiment over ranges of parameters");
    add_sweep_options(sweep, sweep_request);

    std::string merged;
    CLI::App& merge = *program.add_subcommand("merge", "Join the shards of a sweep");
    add_required(merge, "PART", files, "", "Each shard's CSV file");
    add_required(merge, "-o,--output", merged, "F.csv", "The whole sweep");

    FitRequest fit_request;
    CLI::App& fit =
        *program.add_subcommand("fit", "Find the parameters that best explain a recording");
    add_fit_options(fit, fit_request);

    ImportRequest import_request;
    CLI::App& importer = *program.add_subcommand(
        "import", "Make an experiment from a floor plan, a network or tracks");
    add_import_options(importer, import_request);

    PlanRequest conversion;
    CLI::App& plan =
        *program.add_subcommand("plan", "Write an experiment's floor and walls as WKT");
    add_experiment(plan, conversion.source, conversion.overrides);
    add_required(plan, "-o,--output", conversion.output, "F.wkt", "Where to write it");

    if (const auto status = parse_arguments(program, argc, argv)) return *status;
    if (check_files) return check(files);
    if (list) {
        print(json ? presets_as_json() : presets_as_text());
    } else if (describe) {
        const SharedModel named = model_named_by(model);
        print(json ? model_as_json(*named) : model_as_text(*named));
    } else if (summarise_files) {
        print(summary_command(handed_in));
    } else if (importer) {
        const std::string findings = import_command(import_request);
        (import_request.output == "-" ? std::cerr : std::cout) << findings;
    } else if (fit) {
        print(fit_command(fit_request));
    } else if (plan) {
        export_plan(conversion);
    } else if (sweep) {
        sweep_command(sweep_request);
    } else if (merge) {
        std::vector<std::filesystem::path> parts(files.size());
        std::ranges::transform(files, parts.begin(), path_of);
        merge_sweep(parts, path_of(merged));
    } else if (run) {
        print(run_command(request));
    } else {
        std::cerr << program.help();
        return BadInput;
    }
    return Success;
}

}  // namespace
}  // namespace throng::app

int main(int argc, char** argv) {
    throng::set_up_process();
    return throng::app::report_failures([&] { return throng::app::run_program(argc, argv); });
}
