#include "override_flags.hpp"

namespace throng::app {
namespace {

std::span<const std::string_view> letters_of(const Experiment& experiment) {
    return std::span(run_letters).first(experiment.variants.size() + 1);
}

}  // namespace

std::optional<RunId> OverrideFlags::named_run(const Experiment& experiment) const {
    if (!run) return std::nullopt;
    return choice_flag("--run", *run, letters_of(experiment));
}

Warnings OverrideFlags::apply_to(Experiment& experiment) const {
    Overrides overrides{.assignments = assignments, .run = named_run(experiment), .reveal = reveal};
    if (seed) overrides.seed = parse_seed(*seed);
    try {
        Warnings warnings = apply_overrides(overrides, experiment);
        for (std::string& warning : warnings) warning.insert(0, "--set ");
        return warnings;
    } catch (const InputError& error) {
        throw of_flag("--set", error, experiment);
    }
}

InputError of_flag(const std::string& flag, const InputError& error, const Experiment& experiment) {
    if (error.place().part != Place::Part::Override) return error;
    std::string advice;
    if (error.cause() == Cause::AmbiguousRun)
        advice = ". Which is meant? Add --run " + either(letters_of(experiment));
    if (error.place().key == "seed")
        advice = flag == "--set" ? "; it is set with --seed"
                                 : "; seeds are varied with --seed and --repeats";
    return {error.cause(), flag + ' ' + error.what() + advice, error.place()};
}

}  // namespace throng::app
