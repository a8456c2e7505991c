#pragma once

#include "plot/plot.hpp"
#include "run/run.hpp"

namespace throng {

/// A run's events in words, at their seconds. A drag is one mark, and the pointer has none.
std::vector<Plot::Mark> event_marks(const Run& run);

}  // namespace throng
