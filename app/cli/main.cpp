#include "arguments.hpp"
#include "cli/catalogue.hpp"
#include "cli/run_command.hpp"
#include "experiment/importer.hpp"
#include "experiment/presets.hpp"
#include "experiment/roster.hpp"
#include "experiment/scene_text.hpp"
#include "experiment/writer.hpp"

#include <csignal>

namespace throng::app {
namespace {

constexpr const char* program_name = "throng-cli";

void print(const std::string& text) {
    OutputFile output("-");
    output.write(text);
    output.commit();
}

/// A bad file does not stop the rest from being checked.
int check(const std::vector<std::string>& files) {
    int status = Success;
    for (const std::string& file : files) {
        status = std::max(status, report_failures(program_name, [&] {
                              warn(load_experiment(file).warnings);
                              print(file + ": ok\n");
                              return Success;
                          }));
    }
    return status;
}

struct Conversion {
    std::string source;
    std::string output;
    Overrides overrides;

    void protect_source() const {
        std::error_code ignored;
        if (std::filesystem::equivalent(source, output, ignored))
            throw InputError(output + " is the file to be read, and would be lost");
    }
};

void export_plan(const Conversion& request) {
    request.protect_source();
    Loaded loaded = load_experiment(request.source);
    warn(loaded.warnings);
    warn(apply_overrides(request.overrides, loaded.experiment));
    Roster roster(loaded.experiment.script.start);
    for (const Event& event : loaded.experiment.script.events) roster.apply(event.change);
    write_floor_plan(*roster.scene(), request.output);
}

void import_file(const Conversion& request) {
    request.protect_source();
    Loaded loaded = import_experiment(request.source);
    warn(loaded.warnings);
    warn(apply_overrides(request.overrides, loaded.experiment));
    OutputFile file(request.output);
    write_experiment(loaded.experiment, file);
}

void add_run_options(CLI::App& command, RunRequest& request) {
    const auto option = [&](const char* name, auto& value, const char* type, const char* help) {
        return command.add_option(name, value, help)->type_name(type);
    };
    command.add_option("EXPERIMENT", request.experiment, "A .throng file, or a preset's name")
        ->required()
        ->type_name("");
    add_overrides(command, request.overrides);
    auto* const steps = option(
        "--steps", request.steps, "N",
        "How far to run from step 0; by default the saved step, else its own end, else 20 s");
    option("--seconds", request.seconds, "T", "The same, in simulated seconds")->excludes(steps);
    option("--average-last", request.average_last, "T",
           "Report metrics as their mean over the last T seconds");
    option("--metrics", request.metrics, "F.csv", "Write step, time and every metric");
    option("--every", request.every, "N",
           "Steps between rows of metrics and trajectories; by default 6");
    option("--state", request.state, "F.csv", "Write every agent's last state");
    option("--trajectories", request.trajectories, "F.csv|F.txt",
           "Write every agent's positions; .txt is PedPy's format");
    option("--save", request.save, "F.throng", "Save the experiment at its last step");
    option("--threads", request.threads, "N", "By default, one for each core");
    option("--simd", request.simd, "auto|scalar|NAME", "The vector instructions to use");
    command.add_flag("--json", request.json, "Report in JSON");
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
    describe.add_option("MODEL", model, "A model's name, as `list` shows it")
        ->required()
        ->type_name("");
    describe.add_flag("--json", json, "Print JSON");

    std::vector<std::string> files;
    CLI::App& check_files =
        *program.add_subcommand("check", "Say whether files are valid, without running them");
    check_files.add_option("FILE", files, "Experiment files")->required()->type_name("");

    RunRequest request;
    CLI::App& run = *program.add_subcommand("run", "Run an experiment, and report or record it");
    add_run_options(run, request);

    Conversion conversion;
    CLI::App& importer =
        *program.add_subcommand("import", "Make an experiment from a floor plan or an edge list");
    importer
        .add_option("FILE", conversion.source,
                    "A floor plan in WKT, or a text or CSV file of edges")
        ->required()
        ->type_name("");
    importer.add_option("-o,--output", conversion.output, "Where to save it")
        ->required()
        ->type_name("F.throng");
    add_overrides(importer, conversion.overrides);

    CLI::App& plan =
        *program.add_subcommand("plan", "Write an experiment's floor and walls as WKT");
    plan.add_option("EXPERIMENT", conversion.source, "A .throng file, or a preset's name")
        ->required()
        ->type_name("");
    plan.add_option("-o,--output", conversion.output, "Where to write it")
        ->required()
        ->type_name("F.wkt");
    add_overrides(plan, conversion.overrides);

    if (const auto status = parse_arguments(program, argc, argv)) return *status;
    if (check_files) return check(files);
    if (list) {
        print(json ? presets_as_json() : presets_as_text());
    } else if (describe) {
        print(json ? model_as_json(find_model(model)) : model_as_text(find_model(model)));
    } else if (importer) {
        import_file(conversion);
    } else if (plan) {
        export_plan(conversion);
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
    // A closed pipe or a file-size limit then fails the write, and half-written files are removed.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return throng::app::report_failures(throng::app::program_name,
                                        [&] { return throng::app::run_program(argc, argv); });
}
