#pragma once

#include "model/agents.hpp"
#include "model/setting_table.hpp"

#include <throng/pursuit.hpp>

namespace throng::pursuit {

/// The lab's parameters: the model's, and one for its picture.
struct Parameters : PursuitParameters {
    int record_every = 15;
};

const SettingTable<Parameters>& parameter_table();

inline constexpr Range speed_limits{0, 1e6};
inline constexpr Range speed_slider{0, 400};
inline constexpr Range turn_limits{0, 1e6};
inline constexpr Range turn_slider{0, 6};

/// Throws InputError unless the parameters describe a ring.
std::vector<Runner> ring_of(const PursuitParameters& parameters);

}  // namespace throng::pursuit
