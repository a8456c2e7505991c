#pragma once

#include "model/simulation.hpp"

namespace throng {

/// A start whose agents are listed where and as those of a run are now. If they lie outside the
/// model's arena, they are moved to its middle. Throws InputError if it cannot have them.
Start started_from(Start start, const Model& model, const Simulation& now);

/// Whether its agents can be given the way that they are going, and not only their places.
bool takes_motion(const Model& model);
/// The warning if they cannot.
inline constexpr const char* only_places_taken =
    "only their places are taken, as the model's agents have no velocity or heading";

}  // namespace throng
