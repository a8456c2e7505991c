#pragma once

#include <throng/vec2.hpp>

#include <cstdint>
#include <vector>

namespace throng {

/// Each node's neighbours, with every edge listed from both ends.
using Adjacency = std::vector<std::vector<std::uint32_t>>;

/// Places nodes so that distances in the plane are like numbers of hops. It is the same each time,
/// and takes time in proportion to the size of the graph.
std::vector<Vec2> lay_out(const Adjacency& graph);

}  // namespace throng
