#pragma once

#include "viewport/pane_layout.hpp"

namespace throng::ui {

/// Draws what the Renderer does, as shapes that a vector file can keep, and with every agent.
void paint_frame(QPainter& painter, const Frame& frame, const PaneLayout& layout,
                 const Theme& theme);

}  // namespace throng::ui
