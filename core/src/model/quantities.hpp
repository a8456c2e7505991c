#pragma once

#include "model/simulation.hpp"

namespace throng {

/// What can be charted of each agent: the model's columns, in their order; then the speed and the
/// heading, if it has only `vx` and `vy`; and then `x` and `y`.
std::vector<Column> quantities_of(const Model& model);

/// Reads one of them from an agent's row.
std::function<Reading(const AgentRow&)> reader_of(const Model& model, QuantityId quantity);

}  // namespace throng
