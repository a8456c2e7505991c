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

/// Throws InputError unless the text is a seed.
std::uint64_t parse_seed(std::string_view text);

}  // namespace throng
