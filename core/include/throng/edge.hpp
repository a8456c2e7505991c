#pragma once

#include <cstddef>

namespace throng {

/// A link in a network, between two ids. If the network is directed, `from` acts on `to`.
struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    double weight = 1;

    friend bool operator==(const Edge&, const Edge&) = default;
};

}  // namespace throng
