#pragma once

#include "model/ailments.hpp"
#include "models/kuramoto/engine.hpp"

namespace throng::kuramoto {

const AilmentTable<const Engine>& ailment_table();

}  // namespace throng::kuramoto
