#pragma once

#include "model/model.hpp"

#include <string>

namespace throng {

enum class TimeUnit : std::uint8_t {
    Second,
    /// One time step, as in a game that adds velocity to position once a frame.
    Frame,
};

/// A model's parameters as one JSON object, after "model" and "time_unit".
std::string parameters_as_json(const Model& model, const Values& parameters, TimeUnit unit);

}  // namespace throng
