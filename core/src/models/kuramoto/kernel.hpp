#pragma once

#include "math/angle.hpp"
#include "space/points.hpp"

#include <cstdint>

namespace throng::kuramoto {

enum class Stage : std::uint8_t {
    /// Only finds the directions of the phases.
    Observe,
    /// Heun's first half: leaves the directions at the end of an Euler step.
    Predict,
    /// His second: moves the phases at the mean of the two rates, and leaves their directions.
    Correct,
};

/// What a stage reads and writes. Every array is padded by a vector's width.
struct StageData {
    const Angle* phases = nullptr;
    Angle* next_phases = nullptr;
    const float* frequencies = nullptr;
    /// e^(i phase).
    Points* directions = nullptr;
    /// From Predict to Correct: the sum of the two rates, but for the second pull.
    float* rate_sums = nullptr;

    /// What each hears; if null, they all hear `heard_by_all`.
    const Points* heard = nullptr;
    Vec2 heard_by_all;
    /// coupling * e^(-i lag)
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
