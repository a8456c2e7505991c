#pragma once

#include "experiment/sweep.hpp"
#include "experiment/toml_fields.hpp"

namespace throng {

Sweep read_sweep(const Field& table, const Model& model);

}  // namespace throng
