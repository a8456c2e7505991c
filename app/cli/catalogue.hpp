#pragma once

#include "model/model.hpp"

#include <string>

// What `list` and `describe` print.

namespace throng::app {

std::string presets_as_text();
std::string presets_as_json();
std::string model_as_text(const Model& model);
std::string model_as_json(const Model& model);

}  // namespace throng::app
