#pragma once

#include "math/angle.hpp"
#include "space/points.hpp"

#include <cstdint>

namespace throng::kuramoto {

enum class Stage : std::uint8_t {
    /// Moves nothing.
    Observe,
    /// Heun's first half: an Euler step.
    Predict,
    /// His second: adds half of what the pull has changed by on the way.
    Correct,
};

/// What a stage reads and writes. Every array is padded by a vector's width.
struct StageData {
    std::uint32_t count = 0;
    const Angle* phases = nullptr;
    /// It may be the same array.
    Angle* next_phases = nullptr;
    const float* frequencies = nullptr;
    /// From Predict to Correct.
    float* first_pulls = nullptr;
    /// If not null, takes e^(i phase) for each. A stage works those out again for itself, which in
    /// a large crowd is quicker than reading them from memory.
    Points* directions = nullptr;

    /// What each hears; if null, they all hear `heard_by_all`.
    const Points* heard = nullptr;
    Vec2 heard_by_all;
    /// pull * e^(-i lag)
    Vec2 gain;
    double seconds = 0;

    /// The standard deviation of the noise, as a rate held for `seconds`.
    double noise_rate = 0;
    std::uint64_t seed = 0;
    std::uint64_t substep = 0;
};

/// Returns the sum of the chunk's new directions, added in an order that is the same at any width.
Vec2 run_stage(Stage stage, const StageData& data, IndexRange chunk);

}  // namespace throng::kuramoto
