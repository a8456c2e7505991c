#pragma once

#include "model/explanation.hpp"
#include "run/run.hpp"

namespace throng::test {

// These throw if there is no such agent, or no such row.

Explanation explain(const Run& run, AgentId agent);
double figure(const Explanation& why, std::string_view label);
Vec2 vector_in(const Explanation& why, std::string_view label);

/// An agent's column, by its key.
double column(const Run& run, AgentId agent, std::string_view key);
/// How far beyond a rectangle any agent is; 0 if all are in it.
double furthest_outside(const Run& run, Rect arena);

}  // namespace throng::test
