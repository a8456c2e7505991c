#pragma once

#include "experiment/experiment.hpp"

namespace throng {

struct EdgeList {
    Network network;
    /// Whether the list itself says that its edges run one way.
    bool directed = false;
    Warnings warnings;
};

/// Reads the edge lists of NetworkX, Gephi and spreadsheets. Throws InputError, with `source` and
/// the line, at the first row that is not an edge.
EdgeList parse_edge_list(std::string_view bytes, const std::string& source);

}  // namespace throng
