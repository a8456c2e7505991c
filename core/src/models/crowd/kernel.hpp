#pragma once

#include "models/crowd/near_walls.hpp"
#include "models/crowd/neighbours.hpp"
#include "models/crowd/prepared_scene.hpp"

#include <stop_token>
#include <vector>

namespace throng::crowd {

/// The crowd before a step.
struct StepInput {
    std::span<const WalkerState> walkers;
    const SortedWalkers& sorted;
    const PreparedScene& prepared;
    const Conditions& conditions;
    /// Empty, or one for each walker.
    std::span<const std::optional<Vec2>> preferences;
};

/// Writes one chunk of the next generation, in cell order. Once asked to stop, it leaves the chunk
/// unfinished.
void step_chunk(const StepInput& input, IndexRange chunk, std::span<WalkerState> next,
                const std::stop_token& stop);

/// One walker's next step, with its working.
struct Decision {
    struct Neighbour {
        /// Among the walkers as they are stored.
        std::uint32_t place = 0;
        HalfPlane plane;
    };

    Vec2 preferred;
    std::vector<HalfPlane> walls;
    std::vector<Neighbour> neighbours;
    WalkerState next;
};

/// By the very code that takes the step, for the walker that is stored at `place`.
Decision decide(const StepInput& input, std::uint32_t place);

}  // namespace throng::crowd
