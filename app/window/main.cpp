#include "api/inside.hpp"
#include "arguments.hpp"
#include "base/path.hpp"
#include "messages.hpp"
#include "platform/process.hpp"
#include "window/application.hpp"
#include "window/export_command.hpp"

namespace throng::app {
namespace {

/// Returns the run that is meant.
RunId override_in(const OverrideFlags& overrides, Loaded& loaded) {
    Experiment experiment = Inside::experiment_of(Loaded{std::move(loaded.experiment)});
    std::ranges::move(overrides.apply_to(experiment), std::back_inserter(loaded.warnings));
    loaded.experiment = Inside::of(experiment).file;
    return experiment.chosen_run().value_or(0);
}

ui::Launch plan_launch(const std::string& experiment, const OverrideFlags& overrides) {
    ui::Launch launch;
    launch.preset = preset_named_by(experiment);
    try {
        launch.loaded = load_experiment(experiment);
    } catch (const InputError& error) {
        // Someone who double-clicked a file has no terminal, and needs to be told in the window.
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path_of(experiment), ignored)) throw;
        std::cerr << program_name << ": " << error.what() << '\n';
        launch.preset = &all_presets().front();
        launch.loaded.experiment = launch.preset->load();
        launch.failure = error.what();
        return launch;
    }
    if (launch.preset == nullptr) launch.path = path_of(experiment);
    const Comparison original = launch.loaded.experiment.comparison();
    override_in(overrides, launch.loaded);
    launch.changed = launch.loaded.experiment.comparison() != original;
    return launch;
}

int run_program(int argc, char** argv) {
    CLI::App program("A lab for crowds that run by local rules.", program_name);
    std::string experiment(all_presets().front().name);
    OverrideFlags overrides;
    program.add_option("EXPERIMENT", experiment, "A .throng file, or a preset's name")
        ->type_name("");
    add_overrides(program, overrides);
    bool present = false;
    CLI::Option* const presenting =
        program.add_flag("--present", present, "Start full screen, in large type");
    ExportRequest request;
    add_export_options(program, request);
    presenting->excludes("--export");
    if (const auto status = parse_arguments(program, argc, argv)) return *status;
    if (!request.output) {
        ui::Launch launch = plan_launch(experiment, overrides);
        launch.present = present;
        leave_borrowed_terminal();
        return ui::run_application(argv[0], launch);
    }

    Loaded loaded = load_experiment(experiment);
    const RunId meant = override_in(overrides, loaded);
    warn(loaded.warnings);
    ui::run_without_display(argv[0],
                            [&] { export_command(request, loaded.experiment, meant, experiment); });
    return Success;
}

}  // namespace
}  // namespace throng::app

int main(int argc, char** argv) {
    throng::set_up_process();
    return throng::app::report_failures([&] { return throng::app::run_program(argc, argv); });
}
