#pragma once

#include "model/agents.hpp"
#include "walking/engine.hpp"

// A walker's fields, in the order of `walker_fields()`.

namespace throng::walking {

ListedAgent fields_of(const WalkerState& walker, const Engine& engine);
/// A position or a goal that is in a wall, or comes to be as the walker grows, goes to the nearest
/// place with room.
WalkerState with_field(WalkerState walker, std::size_t field, const FieldValue& value,
                       const Engine& engine);

}  // namespace throng::walking
