#pragma once

#include "model/model.hpp"

namespace throng {

Model flock_model();

}  // namespace throng
