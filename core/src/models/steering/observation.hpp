#pragma once

#include "model/metric_table.hpp"
#include "model/past.hpp"
#include "models/steering/fleet.hpp"

// What the lab measures, draws and explains of the vehicles.

namespace throng::steering {

const MetricTable<const Fleet>& metric_table();

enum class TrailStyle : std::uint8_t { Fade, Stay, None };

struct Look {
    TrailStyle trails = TrailStyle::Fade;
    bool overlays = true;
    double trail_length = 3;
    bool names = true;
    double glyph_size = 46;
};

const SettingTable<Look>& look_table();

Frame draw(const Fleet& fleet, const Look& look, const Past& past);

}  // namespace throng::steering
