#pragma once

#include "experiment/script.hpp"

#include <array>

namespace throng {

/// One of the runs of a comparison. They share a seed and a time step; and those of the first's
/// model, its scene and listed agents.
struct Variant {
    /// What the user calls it, if anything.
    std::string label;
    Script script;

    friend bool operator==(const Variant&, const Variant&) = default;
};

/// The runs of an experiment, side by side. Usually there is one.
using Comparison = std::vector<Variant>;

/// A place in a comparison.
using RunId = std::size_t;
inline constexpr std::array<std::string_view, 3> run_letters{"A", "B", "C"};

bool has_one_model(std::span<const Variant> comparison);

/// An event, and the one run that has it unless they all do.
struct SharedEvent {
    const Event* event = nullptr;
    std::optional<RunId> only;
};

/// One list that holds each run's events in their own order.
std::vector<SharedEvent> shared_events(std::span<const Variant> comparison);

}  // namespace throng
