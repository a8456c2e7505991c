#pragma once

#include "experiment/script.hpp"

#include <array>

namespace throng {

/// One of the runs of a comparison. They share a seed, a time step, a scene and listed agents.
struct Variant {
    /// What the user calls it, if anything.
    std::string label;
    Script script;

    friend bool operator==(const Variant&, const Variant&) = default;
};

/// The runs of an experiment, side by side. Usually there is one.
using Lineup = std::vector<Variant>;

/// A place in a lineup.
using RunId = std::size_t;
inline constexpr std::array<std::string_view, 3> run_letters{"A", "B", "C"};

/// An event, and the one run that has it unless they all do.
struct SharedEvent {
    const Event* event = nullptr;
    std::optional<RunId> only;
};

/// One list that holds each run's events in their own order.
std::vector<SharedEvent> shared_events(std::span<const Variant> lineup);

}  // namespace throng
