#pragma once

#include "scene/scene.hpp"

namespace throng {

/// The [scene] table of a file, and the tables under it. `parent` goes before their names.
std::string scene_as_toml(const Scene& scene, const std::string& parent);

/// The line of an event, as in `erase = { kind = "exit", id = 0 }`.
std::string scene_edit_as_toml(const EditScene& edit);

}  // namespace throng
