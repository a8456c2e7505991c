// The continuous maps are paths through Björn Ottosson's Oklab space, in which equal steps look
// equal. They vary in lightness and from blue to yellow, which people who confuse red with green
// see as well as anyone.

#include "theme/theme.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace throng::ui {
namespace {

float encoded(double light) {
    light = std::clamp(light, 0.0, 1.0);
    return static_cast<float>(light <= 0.0031308 ? 12.92 * light
                                                 : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

QColor oklch(double lightness, double chroma, double hue_degrees) {
    const double a = chroma * std::cos(hue_degrees * std::numbers::pi / 180);
    const double b = chroma * std::sin(hue_degrees * std::numbers::pi / 180);
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return QColor::fromRgbF(encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                            encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                            encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

/// High values stand furthest from the background.
QColor sequential(double tone, bool on_dark) {
    return on_dark ? oklch(std::lerp(0.54, 0.93, tone), 0.135, std::lerp(285, 98, tone))
                   : oklch(std::lerp(0.76, 0.33, tone), 0.15, std::lerp(80, -80, tone));
}

/// Lightness peaks where the hue is neither blue nor yellow, so no two angles share both.
QColor cyclic(double tone, bool on_dark) {
    const double swing = std::cos(2 * std::numbers::pi * tone);
    return on_dark ? oklch(0.75 + 0.11 * swing, 0.135, 170 + 360 * tone)
                   : oklch(0.58 + 0.11 * swing, 0.135, 170 + 360 * tone);
}

/// From an ember to a lamp.
QColor glow(double tone, bool on_dark) {
    return on_dark ? oklch(std::lerp(0.3, 0.95, tone), std::lerp(0.04, 0.17, tone),
                           std::lerp(190, 108, tone))
                   : oklch(std::lerp(0.92, 0.62, tone), std::lerp(0.02, 0.17, tone),
                           std::lerp(110, 50, tone));
}

/// Masataka Okabe and Kei Ito's colours for colour-blind readers, and a grey.
QColor category(double tone, bool on_dark) {
    using Set = std::array<QRgb, category_count>;
    constexpr Set for_dark{0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0xcc79a7, 0xd55e00, 0x8b95a7};
    constexpr Set for_light{0x0072b2, 0xe69f00, 0x009e73, 0x000000, 0xcc79a7, 0xd55e00, 0x8b95a7};
    return (on_dark ? for_dark : for_light)[std::clamp(static_cast<int>(tone * category_count), 0,
                                                       category_count - 1)];
}

}  // namespace

QColor Theme::colour_at(ColourMap map, double tone) const {
    switch (map) {
        case ColourMap::Cyclic: return cyclic(tone, is_dark);
        case ColourMap::Categories: return category(tone, is_dark);
        case ColourMap::Glow: return glow(tone, is_dark);
        case ColourMap::Sequential: break;
    }
    return sequential(tone, is_dark);
}

Palette palette_of(const Theme& theme, ColourMap map) {
    Palette palette;
    for (int index = 0; index < palette_size; ++index)
        palette[index] = theme.colour_at(map, index / (palette_size - 1.0));
    return palette;
}

}  // namespace throng::ui
