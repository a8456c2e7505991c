#include "viewport/specks.hpp"

#include <algorithm>
#include <span>

namespace throng::ui {

int speck_pixels(const Glyphs& glyphs, double scale) {
    const bool are_tiles = glyphs.shape == Shape::Square || glyphs.shape == Shape::Hexagon;
    const double size = glyphs.size * scale;
    return static_cast<int>(
        std::clamp(are_tiles ? std::ceil(size) : std::round(size / 2), 1.0, 1e4));
}

void paint_specks(const Glyphs& glyphs, Projection projection, double pixel_ratio,
                  const Palette& palette, QImage& picture) {
    std::array<QRgb, palette_size> colours{};
    std::ranges::transform(palette, colours.begin(), &QColor::rgb);
    projection.scale *= pixel_ratio;
    projection.pixels = projection.pixels * pixel_ratio;
    const QSize size = QSizeF(projection.pixels.x, projection.pixels.y).toSize();
    if (picture.size() != size) picture = QImage(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    const auto pixels = std::span(reinterpret_cast<QRgb*>(picture.bits()),
                                  static_cast<std::size_t>(size.width()) * size.height());

    // Measured to a speck's far corner, which is positive for any speck that shows.
    const int side = speck_pixels(glyphs, projection.scale);
    projection.corner = Vec2{0.5, 0.5} * (side + 1);
    const Rect shown{{}, projection.pixels + Vec2{1, 1} * side};
    for (const Glyph& glyph : glyphs.items) {
        const Vec2 corner = projection.to_pixel(glyph.position.point());
        if (!shown.contains(corner)) continue;
        const auto right = static_cast<int>(corner.x);
        const auto bottom = static_cast<int>(corner.y);
        const QRgb colour = colours[shade_of(glyph.tone)];
        for (int y = std::max(bottom - side, 0); y < std::min(bottom, size.height()); ++y) {
            for (int x = std::max(right - side, 0); x < std::min(right, size.width()); ++x)
                pixels[y * size.width() + x] = colour;
        }
    }
}

}  // namespace throng::ui
