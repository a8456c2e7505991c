#pragma once

#include "model/model.hpp"

namespace throng {

Model steering_model();

}  // namespace throng
