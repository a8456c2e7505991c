#pragma once

#include "run/plot.hpp"

namespace throng {

/// A script's events in words, at their seconds. A drag is one mark, and the pointer has none.
std::vector<Plot::Mark> event_marks(const Script& script);

}  // namespace throng
