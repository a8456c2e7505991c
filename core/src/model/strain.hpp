#pragma once

#include "text/numbers.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// For `Simulation::strain`: says so if substeps are what makes a step slow. `cure` names what
/// would make them fewer.
inline std::optional<std::string> strain_of_substeps(std::int64_t substeps, std::size_t agents,
                                                     std::string_view cure) {
    constexpr double slow_moves = 5e6;
    if (substeps < 4 ||
        static_cast<double>(substeps) * static_cast<double>(agents + 50) < slow_moves)
        return std::nullopt;
    return "To be right, each step is cut into " + grouped(substeps) + " substeps. " +
           std::string(cure) + " would need fewer.";
}

}  // namespace throng
