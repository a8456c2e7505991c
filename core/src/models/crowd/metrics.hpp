#pragma once

#include "model/metric_table.hpp"
#include "models/crowd/engine.hpp"

namespace throng::crowd {

const MetricTable<const Engine>& metric_table();

}  // namespace throng::crowd
