#pragma once

#include "model/scene.hpp"

#include <filesystem>

namespace throng {

/// The [scene] table of a file, and the tables under it. `parent` goes before their names.
std::string scene_as_toml(const Scene& scene, const std::string& parent);

/// The line of an event, as in `erase = { kind = "exit", id = 0 }`.
std::string scene_edit_as_toml(const EditScene& edit);

/// As other programs take a floor plan: the ground with the obstacles cut out of it, and then any
/// thin walls. Where there is no floor, or it cannot be cut, obstacles are given by their outlines.
/// Throws InputError if there is neither, and std::runtime_error if it cannot be written.
void write_floor_plan(const Scene& scene, const std::filesystem::path& path);

}  // namespace throng
