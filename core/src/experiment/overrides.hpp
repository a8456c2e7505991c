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
};

/// Throws InputError, with the experiment unchanged, if any of them is not allowed.
Warnings apply_overrides(const Overrides& overrides, Experiment& experiment);

/// Gives the first run this seed and these parameters, and the others too where they shared its
/// values. Throws InputError, with the experiment unchanged, unless each could run.
Warnings change_start(Experiment& experiment, const Start& start);

struct Assignment {
    SettingId parameter = 0;
    std::string_view value;
};

/// Reads the KEY of KEY=VALUE. Throws InputError, naming the flag, unless it is a parameter's.
Assignment split_assignment(std::string_view flag, std::string_view text, const Model& model);

/// The step of the first event that sets a parameter, and so overrides its value at the start.
std::optional<Step> first_change_to(SettingId parameter, std::span<const Event> events);

/// Throws InputError unless the text is a seed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace throng
