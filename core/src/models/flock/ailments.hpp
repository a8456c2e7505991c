#pragma once

#include "model/ailments.hpp"
#include "models/flock/metrics.hpp"

namespace throng::flock {

const AilmentTable<Observation>& ailment_table();

}  // namespace throng::flock
