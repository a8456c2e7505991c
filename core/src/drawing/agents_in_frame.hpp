#pragma once

#include "drawing/frame.hpp"

// Finding agents in the picture of them, which is what the user points at.

namespace throng {

/// The nearest within `reach`.
std::optional<AgentId> agent_near(const Frame& frame, Vec2 point, double reach);

enum class Along : std::uint8_t { Next, Previous };

/// In order of id, and round again at the ends. Nothing if there are no agents.
std::optional<AgentId> agent_beside(const Frame& frame, std::optional<AgentId> agent, Along way);

/// From nose to tail. The frame must have a layer of agents.
double agent_size(const Frame& frame);

/// Puts a layer where it covers the ground and not the agents.
void add_under_agents(Frame& frame, Layer layer);

}  // namespace throng
