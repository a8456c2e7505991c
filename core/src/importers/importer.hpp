#pragma once

#include "format/reader.hpp"

#include <array>

namespace throng {

inline constexpr std::array<std::string_view, 6> importable_extensions{
    plan_extension, ".txt", ".csv", ".tsv", ".edges", ".edgelist"};

/// A new experiment on a floor plan in WKT, or on the network in an edge list. Throws InputError if
/// the file is neither. Whether its walkers fit is left to `check_script`.
Loaded import_experiment(const std::filesystem::path& path);

}  // namespace throng
