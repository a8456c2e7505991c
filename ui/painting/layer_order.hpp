#pragma once

#include "painting/glyph_sizes.hpp"
#include "painting/pane_layout.hpp"

#include <concepts>

namespace throng::ui {

/// Calls `draw` with each layer of a pane from the ground up, and the projection from that layer's
/// own coordinates. The point that is `selected` gets a ring.
void for_each_layer(const Frame& frame, const PaneLayout& layout, std::optional<Vec2> selected,
                    std::invocable<const Layer&, const Projection&> auto draw) {
    constexpr double selection_pixels = 32;
    Projection projection = layout.main;
    projection.centre -= frame.origin;
    if (!frame.enclosed) draw(Layer{{}, Ink::Faint, ground_dots(projection)}, projection);
    for (const Layer& layer : frame.layers) draw(layer, projection);
    if (selected) {
        const auto size = static_cast<float>(selection_pixels / projection.scale);
        draw(Layer{{}, Ink::Highlight, Glyphs{Shape::Ring, size, {{frame.spot(*selected)}}}},
             projection);
    }
    if (!frame.inset || !layout.inset) return;
    for (const Layer& layer : frame.inset->layers) draw(layer, *layout.inset);
}

/// The colour of each shade in a layer. `map` is for those that are toned.
inline Palette palette_of(const Theme& theme, Ink ink, ColourMap map) {
    if (ink == Ink::Toned) return palette_of(theme, map);
    if (ink == Ink::Keyed) return palette_of(theme, ColourMap::Categories);
    Palette palette;
    palette.fill(theme.colour_of(ink));
    return palette;
}

inline ColourMap colour_map_of(const Frame& frame) {
    return frame.legend ? frame.legend->map : ColourMap::Sequential;
}

}  // namespace throng::ui
