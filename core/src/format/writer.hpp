#pragma once

#include "experiment/experiment.hpp"
#include "io/output_file.hpp"

#include <string>

namespace throng {

/// The text of a .throng file.
std::string to_toml(const Experiment& experiment);

/// The same, but throws std::runtime_error if it would not open again.
std::string checked_toml(const Experiment& experiment);

/// Writes and commits the file. Throws std::runtime_error if it cannot be written, or if it would
/// not open again.
void write_experiment(const Experiment& experiment, OutputFile& file);

}  // namespace throng
