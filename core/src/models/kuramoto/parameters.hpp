#pragma once

#include "math/angle.hpp"
#include "model/setting_table.hpp"

#include <throng/kuramoto.hpp>

namespace throng::kuramoto {

using Distribution = KuramotoParameters::Distribution;
using Topology = KuramotoParameters::Topology;
using Lattice = KuramotoParameters::Lattice;

const SettingTable<KuramotoParameters>& parameter_table();

inline constexpr Range rate_limits{-1000, 1000};

}  // namespace throng::kuramoto
