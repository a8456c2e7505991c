#pragma once

#include "model/explanation.hpp"
#include "models/crowd/engine.hpp"

namespace throng::crowd {

Explanation explain(const Engine& engine, const WalkerState& walker, Frame& frame);

}  // namespace throng::crowd
