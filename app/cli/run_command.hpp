#pragma once

#include "experiment/overrides.hpp"

#include <optional>
#include <string>

namespace throng::app {

/// The arguments of `run`, as typed.
struct RunRequest {
    using Text = std::optional<std::string>;

    std::string experiment;
    Overrides overrides;
    Text steps;
    Text seconds;
    Text average_last;
    Text every;
    Text threads;
    Text simd;
    Text metrics;
    Text state;
    Text trajectories;
    Text save;
    bool json = false;
};

/// Runs the experiment and writes its files. Returns the report for standard output.
std::string run_command(const RunRequest& request);

void warn(const Warnings& warnings);

}  // namespace throng::app
