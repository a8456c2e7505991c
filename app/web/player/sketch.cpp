#include "player/sketch.hpp"

#include "base/overloaded.hpp"
#include "look/glyph_sizes.hpp"

#include <map>

namespace throng::web {
namespace {

Json pen_as_json(const char* kind, const Sketch::Pen& pen) {
    return {
        {"kind", kind}, {"colour", pen.colour}, {"width", pen.width}, {"dashed", pen.is_dashed}};
}

}  // namespace

void Sketch::add(Json mark, std::size_t from) {
    mark["from"] = from;
    mark["to"] = numbers_.size();
    marks_.push_back(std::move(mark));
}

void Sketch::add_numbers(std::initializer_list<double> numbers) {
    for (const double number : numbers)
        numbers_.push_back(static_cast<float>(std::clamp(number, -1e7, 1e7)));
}

Json Sketch::palette(Ink ink, ColourMap map) const {
    if (ink != Ink::Toned && ink != Ink::Keyed) return {as_css(colours_.colour_of(ink))};
    static std::map<std::pair<bool, ColourMap>, Json> known;
    if (ink == Ink::Keyed) map = ColourMap::Categories;
    Json& shades = known[{colours_.is_dark, map}];
    for (auto shade = static_cast<double>(shades.size()); shades.size() < palette_size; shade += 1)
        shades.push_back(as_css(colours_.colour_at(map, shade / (palette_size - 1))));
    return shades;
}

void Sketch::clip(Rect box) {
    marks_.push_back(
        {{"kind", "clip"}, {"box", {box.low.x, box.low.y, box.size().x, box.size().y}}});
}

void Sketch::layer(const Layer& layer, const Projection& projection, ColourMap map) {
    constexpr std::array shapes{"triangle", "stroke", "dot",     "ring",
                                "glow",     "square", "hexagon", "disc"};
    const std::size_t from = numbers_.size();
    const auto at = [&](Spot spot) { return projection.to_pixel(spot.point()); };
    const auto glyphs = [&](const Glyphs& all) -> Json {
        const double size = glyph_pixels(all, projection);
        const Rect reach =
            Rect{projection.corner, projection.corner + projection.pixels}.grown(size / 2);
        for (std::size_t index = 0; index < all.items.size(); index += thinning(all)) {
            const auto [position, heading, tone] = all.items[index];
            if (const Vec2 place = at(position); reach.contains(place))
                add_numbers({place.x, place.y, heading.x, -heading.y, tone});
        }
        return {{"kind", "glyphs"},
                {"shape", shapes.at(static_cast<std::size_t>(all.shape))},
                {"size", size},
                {"rim", all.shape == Shape::Triangle ? rim_pixels(size) : 0},
                {"palette", palette(layer.ink, map)}};
    };
    const auto lines = [&](const Lines& all) -> Json {
        for (const LinePiece& piece : all.items)
            add_numbers({at(piece.from).x, at(piece.from).y, at(piece.to).x, at(piece.to).y,
                         (piece.from_opacity + piece.to_opacity) / 2, piece.tone});
        return {{"kind", "lines"},
                {"width", line_pixels(all, projection)},
                {"palette", palette(layer.ink, map)}};
    };
    const auto areas = [&](const Areas& all) -> Json {
        for (const Spot corner : all.corners) add_numbers({at(corner).x, at(corner).y});
        const bool has_tone = layer.ink == Ink::Toned || layer.ink == Ink::Keyed;
        const Colour colour =
            has_tone ? colours_.colour_at(layer.ink == Ink::Keyed ? ColourMap::Categories : map, 0)
                     : colours_.colour_of(layer.ink);
        Json mark = pen_as_json("path", {as_css(colour, all.opacity)});
        mark["rings"] = all.ring_sizes;
        return mark;
    };
    add(std::visit(Overloaded{glyphs, lines, areas}, layer.content), from);
}

void Sketch::path(std::span<const Vec2> points, const Pen& pen) {
    const std::size_t from = numbers_.size();
    for (const auto [x, y] : points) add_numbers({x, y});
    Json mark = pen_as_json("path", pen);
    mark["rings"] = {points.size()};
    add(std::move(mark), from);
}

void Sketch::box(Rect box, const Pen& pen) {
    const auto [a, b, c, d] = box.corners();
    path(std::array{a, b, c, d, a}, pen);
}

void Sketch::dots(std::span<const Vec2> centres, double radius, const Pen& pen) {
    const std::size_t from = numbers_.size();
    for (const auto [x, y] : centres) add_numbers({x, y});
    Json mark = pen_as_json("dots", pen);
    mark["radius"] = radius;
    add(std::move(mark), from);
}

void Sketch::text(const std::string& words, Vec2 point, Colour colour, Align align, bool is_bold,
                  double room) {
    constexpr std::array aligns{"left", "center", "right"};
    marks_.push_back({{"kind", "text"},
                      {"text", words},
                      {"at", {point.x, point.y}},
                      {"colour", as_css(colour)},
                      {"align", aligns.at(static_cast<std::size_t>(align))},
                      {"bold", is_bold},
                      {"room", room}});
}

}  // namespace throng::web
