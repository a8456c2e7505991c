#pragma once

#include "model/agents.hpp"
#include "model/setting_table.hpp"

#include <throng/flock.hpp>
#include <throng/vehicle.hpp>

namespace throng::steering {

struct Parameters : VehicleParameters {
    double width = 1080;
    double height = 1080;
    double field_scale = FlockParameters().field_scale;
    int count = 3;

    Vec2 arena() const { return {width, height}; }
};

const SettingTable<Parameters>& parameter_table();

/// Places in `vehicle_fields()`.
enum VehicleField : std::uint8_t { Position, Velocity, Name, MaxSpeed, MaxForce, Behaviours };

const std::vector<FieldSpec>& vehicle_fields();

}  // namespace throng::steering
