#pragma once

#include "experiment/experiment.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace throng {

struct Loaded {
    Experiment experiment;
    Warnings warnings;
};

/// Throws InputError, naming `source` and the line, for anything that is not a whole experiment.
Loaded parse_experiment(std::string_view bytes, const std::string& source);
Loaded read_experiment(const std::filesystem::path& path);

}  // namespace throng
