#pragma once

#include "model/model.hpp"

namespace throng {

Model crowd_model();

}  // namespace throng
