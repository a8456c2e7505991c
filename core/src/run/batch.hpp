#pragma once

#include "base/function_ref.hpp"
#include "run/run.hpp"

#include <optional>
#include <vector>

namespace throng {

/// A run from step 0 that nobody watches.
struct Batch {
    Step steps = 0;
    /// How many of the last steps the final readings are a mean of; 0 takes no readings at all.
    Step reading_steps = 1;
};

struct BatchResult {
    /// One for each of the model's metrics. Each is an `Average`.
    std::vector<Reading> readings;
    /// Wall time spent stepping, and nothing else.
    double stepping_seconds = 0;
};

/// How far to run an experiment when nobody says. Finding a model's own end takes a run.
Step default_steps(const Experiment& experiment, const std::stop_token& stop = {});

/// Every metric of the model, now. Nothing if asked to stop.
std::optional<std::vector<Reading>> measure_all(const Run& run, const std::stop_token& stop = {});

/// While theory is hidden, empties the readings that would give it away. There is one for each
/// metric.
void withhold_theory(const Model& model, Theory theory, std::span<Reading> readings);

/// Calls `at_each_step` at step 0 and after every step. Nothing if asked to stop.
std::optional<BatchResult> run_batch(Run& run, const Batch& batch, FunctionRef<void()> at_each_step,
                                     const std::stop_token& stop = {});

}  // namespace throng
