#pragma once

#include "experiment/experiment.hpp"

#include <optional>
#include <string>
#include <vector>

namespace throng {

/// Changes to an experiment's start, as typed on a command line.
struct Overrides {
    /// KEY=VALUE
    std::vector<std::string> assignments;
    std::optional<std::string> seed;
    /// Which of the compared runs is meant, by its letter.
    std::optional<std::string> run;
    bool reveal = false;
};

/// A value holds for the whole of every run, whatever events had set it; or, if the runs compare
/// that very parameter, for the one that is named. Throws InputError, with the experiment
/// unchanged, if any of them is not allowed.
Warnings apply_overrides(const Overrides& overrides, Experiment& experiment);

/// Gives the first run this seed and these parameters, and the others too where they shared its
/// values. Throws InputError, with the experiment unchanged, unless each could run.
void change_start(Experiment& experiment, const Start& start);

struct Assignment {
    SettingId parameter = 0;
    std::string_view value;
};

/// Reads the KEY of KEY=VALUE. Throws InputError, naming the flag, unless it is a parameter's.
Assignment split_assignment(std::string_view flag, std::string_view text, const Model& model);

/// A by default. Throws InputError if there is no such run.
RunId run_meant(const Overrides& overrides, const Experiment& experiment);

/// Whether the runs differ in a parameter. If they do and none is named, throws InputError, which
/// opens with `request`.
bool compares(const Experiment& experiment, SettingId parameter, const Overrides& overrides,
              const std::string& request);

/// Throws InputError unless the text is a seed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace throng
