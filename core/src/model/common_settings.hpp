#pragma once

#include "base/limits.hpp"
#include "model/fields.hpp"

// Settings and fields that more than one model has.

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

inline Setting trail_setting() {
    return {.key = "trail_length",
            .label = "Trails",
            .unit = "s",
            .limits = {0, 10},
            .slider = {0, 4},
            .level = Level::Basic,
            .help = "Trails take longer to fade; large crowds get shorter ones."};
}

inline FieldSpec position_field() {
    return {.key = "position",
            .label = "Position",
            .unit = "u",
            .limits = {-limits::coordinate, limits::coordinate},
            .required = true,
            .help = "Where it is."};
}

}  // namespace throng
