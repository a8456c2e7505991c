#pragma once

#include "model/model.hpp"

namespace throng {

Model kuramoto_model();

}  // namespace throng
