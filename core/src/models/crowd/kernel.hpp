#pragma once

#include "models/crowd/neighbours.hpp"
#include "models/crowd/venue.hpp"

#include <stop_token>

namespace throng::crowd {

/// The crowd before a step.
struct StepInput {
    std::span<const WalkerState> walkers;
    const SortedWalkers& sorted;
    const Venue& venue;
    const Conditions& conditions;
    /// Empty, or one for each walker.
    std::span<const std::optional<Vec2>> wishes;
};

/// Writes one chunk of the next generation, in cell order. Once asked to stop, it leaves the chunk
/// unfinished.
void step_chunk(const StepInput& input, IndexRange chunk, std::span<WalkerState> next,
                const std::stop_token& stop);

}  // namespace throng::crowd
