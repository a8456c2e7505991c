#pragma once

#include "model/agents.hpp"
#include "model/setting_table.hpp"

#include <throng/crowd.hpp>

namespace throng::crowd {

inline constexpr Range radii{0.01, 10};
inline constexpr Range speeds{0, 100};
inline constexpr int most_neighbours = 64;

enum class Layout : std::uint8_t { Ring, Door, Corridor, FourStreams, Empty };

struct Parameters : CrowdParameters {
    Layout layout = Layout::Ring;
    int count = 60;
    double ring_radius = 11;
    double door_width = 1.2;
    double rate = 3;
};

const SettingTable<Parameters>& parameter_table();

/// Places in `walker_fields()`.
enum WalkerField : std::uint8_t {
    Position,
    Velocity,
    Goal,
    PreferredVelocity,
    Radius,
    MaxSpeed,
    Group
};
std::vector<FieldSpec> walker_fields();

}  // namespace throng::crowd
