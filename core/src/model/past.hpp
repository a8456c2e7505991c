#pragma once

#include "model/paths.hpp"
#include "model/trails.hpp"

namespace throng {

/// What a picture may show beyond the present state.
struct Past {
    Trails trails;
    Paths paths;
    /// The run is going by much faster than life, so whatever spins or blinks should be held still.
    bool hurried = false;
};

}  // namespace throng
