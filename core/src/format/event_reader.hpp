#pragma once

#include "experiment/variants.hpp"
#include "format/toml_fields.hpp"

namespace throng {

/// The `[[events]]` of a file that one of its `run_count` runs has, in order of step and otherwise
/// as written.
std::vector<Event> read_events(const Field& list, const Start& start, RunId run,
                               std::size_t run_count);

}  // namespace throng
