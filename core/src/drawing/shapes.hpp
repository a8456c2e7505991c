#pragma once

#include "drawing/frame.hpp"

namespace throng {

Lines outline(Rect rect, float width);
Lines dashed_outline(Rect rect, float width);

}  // namespace throng
