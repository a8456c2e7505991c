#pragma once

#include "experiment/experiment.hpp"
#include "model/simulation.hpp"

#include <chrono>
#include <filesystem>

namespace throng {

/// What a teacher wants to know of a file that was handed in.
struct Summary {
    enum class Replay : std::uint8_t {
        Matches,
        Differs,
        /// The file has no hash to compare.
        Unchecked,
        TooLong,
        Unreadable,
    };

    std::string file;
    Student student;
    /// Null if it could not be read.
    SharedModel model;
    Step step = 0;
    std::string changes;
    Replay replay = Replay::Unreadable;
    std::string problem;
    /// One for each of the model's metrics, or none.
    std::vector<Reading> readings;
};

/// Replays a file for no longer than `patience`. Its changes are from `task`, or with none from its
/// model's defaults. Whatever is wrong with it is told in the result.
Summary summarise(const std::filesystem::path& file, const Experiment* task,
                  std::chrono::duration<double> patience);

/// A row for each, with a column for each metric of any of their models.
std::string csv_of(std::span<const Summary> summaries);

}  // namespace throng
