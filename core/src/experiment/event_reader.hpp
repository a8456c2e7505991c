#pragma once

#include "experiment/script.hpp"
#include "experiment/toml_fields.hpp"

namespace throng {

/// The `[[events]]` of a file, in order of step and otherwise as written.
std::vector<Event> read_events(const Field& list, const Start& start);

}  // namespace throng
