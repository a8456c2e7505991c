#include "drawing/shapes.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <array>

namespace throng {
namespace {

std::array<Vec2, 5> closed_corners(Rect rect) {
    return {rect.low, {rect.high.x, rect.low.y}, rect.high, {rect.low.x, rect.high.y}, rect.low};
}

}  // namespace

Lines outline(Rect rect, float width) {
    Lines lines{.width = width};
    const auto corners = closed_corners(rect);
    for (std::size_t side = 0; side < 4; ++side) {
        lines.items.push_back({Spot::at(corners[side]), Spot::at(corners[side + 1])});
    }
    return lines;
}

Lines dashed_outline(Rect rect, float width) {
    constexpr double dashes_on_long_side = 60;
    const double pitch = std::max(rect.size().x, rect.size().y) / dashes_on_long_side;
    Lines lines{.width = width};
    const auto corners = closed_corners(rect);
    for (std::size_t side = 0; side < 4 && pitch > 0; ++side) {
        const Vec2 along = corners[side + 1] - corners[side];
        const int dashes = std::max(1, static_cast<int>(length(along) / pitch));
        // Each side starts and ends with a dash, so that the corners show.
        const Vec2 dash = along / (2 * dashes - 1);
        for (int index = 0; index < dashes; ++index) {
            const Vec2 from = corners[side] + dash * (2 * index);
            lines.items.push_back({Spot::at(from), Spot::at(from + dash)});
        }
    }
    return lines;
}

Lines circle(Vec2 centre, double radius, float width) {
    constexpr int sides = 120;
    const auto corner = [&](double index) {
        return Spot::at(centre + direction_at(index / sides) * radius);
    };
    Lines lines{.width = width};
    for (int side = 0; side < sides; ++side)
        lines.items.push_back({corner(side), corner(side + 1)});
    return lines;
}

Lines dashed(Lines lines) {
    for (std::size_t index = 0; 2 * index < lines.items.size(); ++index)
        lines.items[index] = lines.items[2 * index];
    lines.items.resize((lines.items.size() + 1) / 2);
    return lines;
}

void add_arrow(std::vector<Layer>& layers, std::string_view name, Ink ink, Vec2 from, Vec2 to,
               double head_size) {
    const double size = std::min(head_size, length(to - from));
    const Vec2 direction = size > 0 ? unit(to - from) : Vec2{1, 0};
    const Spot head = Spot::at(to - direction * (size / 2));
    layers.push_back({name, ink, Lines{3, {{Spot::at(from), head}}}});
    layers.push_back(
        {name, ink,
         Glyphs{Shape::Triangle, static_cast<float>(size), {{head, Spot::at(direction)}}}});
}

}  // namespace throng
