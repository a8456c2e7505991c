#pragma once

#include "drawing/frame.hpp"
#include "scene/scene.hpp"

namespace throng {

/// Adds the layers of a scene, whose `walls` these are.
void draw_scenery(Frame& frame, const Scene& scene, const Walls& walls);

}  // namespace throng
