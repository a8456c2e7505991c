#pragma once

#include <cstdint>

namespace throng {

/// Never reused within a run.
using AgentId = std::uint32_t;

/// A count of time steps since the start.
using Step = std::int64_t;

}  // namespace throng
