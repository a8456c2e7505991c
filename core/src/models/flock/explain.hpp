#pragma once

#include "model/explanation.hpp"
#include "models/flock/engine.hpp"

namespace throng::flock {

/// The boid must exist.
Explanation explain(const Engine& engine, std::uint32_t id, Frame& frame);

}  // namespace throng::flock
