#pragma once

#include "model/model.hpp"

namespace throng {

Model swarmalators_model();

}  // namespace throng
