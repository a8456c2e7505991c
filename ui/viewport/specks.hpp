#pragma once

#include "painting/projection.hpp"
#include "theme/theme.hpp"

#include <QImage>

#include <span>

namespace throng::ui {

// Glyphs as plain squares, for crowds so large that software OpenGL would crawl through their
// shapes. The processor paints a million of these in a few milliseconds. Pixels are the device's.

/// From side to side. Tiles still cover their ground.
int speck_pixels(const Glyphs& glyphs, double scale);

/// Makes `picture` the size of the view, and clear but for the specks. The projection's corner is
/// ignored.
void paint_specks(const Glyphs& glyphs, Projection projection,
                  std::span<const QRgb, palette_size> palette, QImage& picture);

}  // namespace throng::ui
