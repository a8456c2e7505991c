#pragma once

#include "experiment/experiment_file.hpp"

namespace throng {

/// Those that a new text for one run is for: that one alone, or all that share its model.
std::vector<RunId> runs_to_retype(std::span<const Variant> comparison, RunId edited, bool alone);

/// The experiment restarted, with some of its runs in a model that was made from another text.
///
/// Whatever is still there by name is kept. So is a slider's value, unless the text has changed the
/// one that it starts at. A warning tells of anything lost. Throws InputError if it could not run,
/// or if it lacks a slider that each student is dealt.
ExperimentFile retyped(ExperimentFile experiment, std::span<const RunId> runs,
                       const SharedModel& model, Warnings& warnings);

}  // namespace throng
