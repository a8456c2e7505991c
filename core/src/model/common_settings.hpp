#pragma once

#include "model/setting.hpp"

// Settings that more than one model has.

namespace throng {

inline constexpr std::string_view time_step_key = "time_step";
inline constexpr Range time_steps{1e-4, 1};

inline Setting time_step_setting() {
    return {.key = time_step_key,
            .label = "Time step",
            .unit = "s",
            .group = "Start",
            .limits = time_steps,
            .slider = {0.002, 0.1},
            .scale = Scale::Logarithmic,
            .effect = Effect::Restart,
            .help = "A longer step covers more time for the same work, less accurately."};
}

}  // namespace throng
