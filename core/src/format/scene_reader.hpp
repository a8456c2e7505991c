#pragma once

#include "format/toml_fields.hpp"
#include "model/model.hpp"

namespace throng {

std::shared_ptr<const Scene> read_scene(const Field& table, const Model& model);

/// The table of a `draw`, `redraw` or `erase` event.
EditScene read_scene_edit(const Field& table, EditScene::Verb verb, const Model& model);

}  // namespace throng
