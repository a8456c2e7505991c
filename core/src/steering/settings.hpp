#pragma once

#include "model/agents.hpp"
#include "steering/steering.hpp"

// What the flock and the vehicles declare alike.

namespace throng::steering {

inline constexpr Range speed_slider{0, 600};
inline constexpr Range force_slider{0, 3000};

inline Setting side_setting(const std::string& key, const std::string& label,
                            const std::string& help) {
    return {.key = key,
            .label = label,
            .unit = "u",
            .group = "Arena",
            .limits = {1, 1e6},
            .slider = {200, 20'000},
            .scale = Scale::Logarithmic,
            .help = help};
}

inline Setting width_setting() {
    return side_setting("width", "Width", "The arena is wider.");
}

inline Setting height_setting() {
    return side_setting("height", "Height", "The arena is taller.");
}

inline Setting field_scale_setting(const std::string& group) {
    return {.key = "field_scale",
            .label = "Field scale",
            .unit = "1/u",
            .group = group,
            .limits = {1e-7, 1},
            .slider = {0.0005, 0.02},
            .scale = Scale::Logarithmic,
            .help = "The flow field's eddies are smaller."};
}

inline FieldSpec velocity_field() {
    return {.key = "velocity",
            .label = "Velocity",
            .unit = "u/s",
            .limits = {-speed_limit, speed_limit},
            .slider = {-speed_slider.high, speed_slider.high},
            .help = "At rest if not given."};
}

}  // namespace throng::steering
