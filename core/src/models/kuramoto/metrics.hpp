#pragma once

#include "model/metric_table.hpp"
#include "models/kuramoto/engine.hpp"

namespace throng::kuramoto {

const MetricTable<const Engine>& metric_table();

}  // namespace throng::kuramoto
