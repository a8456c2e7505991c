#pragma once

#include "model/explanation.hpp"
#include "models/kuramoto/engine.hpp"

namespace throng::kuramoto {

/// The oscillator must exist.
Explanation explain(const Engine& engine, const Points& places, std::uint32_t id, Frame& frame);

}  // namespace throng::kuramoto
