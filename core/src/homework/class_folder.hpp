#pragma once

#include "experiment/experiment_file.hpp"

#include <filesystem>

namespace throng {

/// What a class has handed in.
struct ClassFolder {
    /// Its starting point, if it has one.
    std::optional<std::filesystem::path> task;
    /// The rest, in order of name.
    std::vector<std::filesystem::path> files;
};

/// With `task_given`, no other is looked for. Without, throws InputError if there are several that
/// differ. It also throws if the folder cannot be listed.
ClassFolder read_class_folder(const std::filesystem::path& folder,
                              const std::optional<std::filesystem::path>& task_given = {});

/// Where its mark is kept: under the same name, in the folder `marked` beside it. A file in that
/// folder is its own copy.
std::filesystem::path marked_copy_of(const std::filesystem::path& file);

/// Writes that copy, whole or not at all. Throws std::exception, with the cause.
void give_feedback(const std::filesystem::path& file, const Feedback& feedback);

}  // namespace throng
