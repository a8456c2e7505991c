#include "drawing/shapes.hpp"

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

}  // namespace throng
