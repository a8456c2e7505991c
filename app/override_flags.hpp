#pragma once

#include "experiment/overrides.hpp"
#include "flags.hpp"

namespace throng::app {

/// --set, --seed, --run and --reveal, as typed.
struct OverrideFlags {
    std::vector<std::string> assignments;
    Text seed;
    Text run;
    bool reveal = false;

    /// Throws InputError if there is no such run.
    std::optional<RunId> named_run(const Experiment& experiment) const;
    RunId run_meant(const Experiment& experiment) const {
        return named_run(experiment).value_or(0);
    }
    /// Throws InputError, naming the flag, with the experiment unchanged.
    Warnings apply_to(Experiment& experiment) const;
};

/// An error in a KEY=VALUE, in the words of the flag that gave it; any other as it is.
InputError of_flag(const std::string& flag, const InputError& error, const Experiment& experiment);

}  // namespace throng::app
