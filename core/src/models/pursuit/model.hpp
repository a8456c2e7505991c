#pragma once

#include "model/model.hpp"

namespace throng {

Model pursuit_model();

}  // namespace throng
