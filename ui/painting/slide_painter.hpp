#pragma once

#include "prose/slide.hpp"
#include "theme/theme.hpp"

class QPainter;

namespace throng::ui {

/// In larger type than the painter's, or in smaller if it would not fit.
void paint_slide(QPainter& painter, QSizeF size, const Slide& slide, const Theme& theme);

}  // namespace throng::ui
