#pragma once

#include "experiment/reader.hpp"

#include <array>

namespace throng {

inline constexpr std::array<std::string_view, 5> edge_list_extensions{".txt", ".csv", ".tsv",
                                                                      ".edges", ".edgelist"};

/// A new experiment on the network in an edge list. Throws InputError if it is not one.
Loaded import_experiment(const std::filesystem::path& path);

}  // namespace throng
