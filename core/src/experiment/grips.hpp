#pragma once

#include "experiment/script.hpp"
#include "model/simulation.hpp"

namespace throng {

/// A point among an agent's fields that can be dragged: a target, a goal, or a corner of a path.
struct Grip {
    Vec2 position;
    /// The whole field that it is in.
    std::shared_ptr<const ChangeAgent> field;
};

/// Everyone's, or in a crowd the selected agent's.
std::vector<Grip> grips_of(const Model& model, const Simulation& simulation,
                           std::optional<AgentId> selected);

/// Moves every grip that is at `from`, so that a target or a path that agents share stays shared.
std::vector<ChangeAgent> drag_grips(const Model& model, std::span<const Grip> grips, Vec2 from,
                                    Vec2 to);

}  // namespace throng
