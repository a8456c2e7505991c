#pragma once

#include "flags.hpp"
#include "override_flags.hpp"

namespace throng::app {

/// The arguments of `sweep`, as typed.
struct SweepRequest {
    std::string experiment;
    OverrideFlags overrides;
    std::vector<std::string> vary;
    Text repeats;
    Text seconds;
    Text average_last;
    Text jobs;
    Text shard;
    std::string output;
    bool resume = false;
};

void sweep_command(const SweepRequest& request);

}  // namespace throng::app
