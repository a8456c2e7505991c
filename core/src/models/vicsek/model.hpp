#pragma once

#include "model/model.hpp"

namespace throng {

Model vicsek_model();

}  // namespace throng
