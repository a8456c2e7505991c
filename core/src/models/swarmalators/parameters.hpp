#pragma once

#include "model/setting_table.hpp"

namespace throng::swarmalators {

/// Each acts on every other, so a step of this many is 400 million pairs.
inline constexpr int most_swarmalators = 20'000;

struct Parameters {
    double phase_attraction = 1;
    double coupling = -0.75;
    int count = 200;
    double time_step = 1.0 / 60;
    double spread = 0;
    double noise = 0;
    double position_noise = 0;

    friend bool operator==(const Parameters&, const Parameters&) = default;
};

const SettingTable<Parameters>& parameter_table();

}  // namespace throng::swarmalators
