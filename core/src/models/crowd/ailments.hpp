#pragma once

#include "model/ailments.hpp"
#include "model/model.hpp"
#include "models/crowd/engine.hpp"

namespace throng::crowd {

struct Patient {
    const Engine& engine;
    /// With the parameters and the scene as they are now.
    const Start& start;
};

const AilmentTable<const Patient>& ailment_table();

}  // namespace throng::crowd
