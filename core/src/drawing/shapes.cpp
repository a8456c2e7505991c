#include "drawing/shapes.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace throng {

Lines outline(Rect rect, float width) {
    return polyline(rect.corners(), true, width);
}

Lines dashed_outline(Rect rect, float width) {
    constexpr double dashes_on_long_side = 60;
    const double pitch = std::max(rect.size().x, rect.size().y) / dashes_on_long_side;
    Lines lines{.width = width};
    const auto corners = rect.corners();
    for (std::size_t side = 0; side < 4 && pitch > 0; ++side) {
        append(lines, dashed_line(corners[side], corners[(side + 1) % 4], pitch), 0);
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

Lines polyline(std::span<const Vec2> points, bool closed, float width) {
    Lines lines{.width = width};
    for (std::size_t index = 0; index + (closed ? 0 : 1) < points.size(); ++index)
        lines.items.push_back(
            {Spot::at(points[index]), Spot::at(points[(index + 1) % points.size()])});
    return lines;
}

Lines dashed_line(Vec2 from, Vec2 to, double pitch) {
    const int dashes = static_cast<int>(std::clamp(length(to - from) / pitch, 1.0, 100.0));
    // It starts and ends with a dash.
    const Vec2 dash = (to - from) / (2 * dashes - 1);
    Lines lines;
    for (int index = 0; index < dashes; ++index) {
        const Vec2 start = from + dash * (2 * index);
        lines.items.push_back({Spot::at(start), Spot::at(start + dash)});
    }
    return lines;
}

Lines streaks(Rect across, FunctionRef<Vec2(Vec2)> flow_at) {
    constexpr int pieces = 3;
    const double pitch = std::max(across.size().x, across.size().y) / 32;
    Lines lines{.width = 1.3F};
    for (int row = 0; (row + 0.9) * pitch < across.size().y; ++row) {
        for (int column = 0; (column + 0.9) * pitch < across.size().x; ++column) {
            Vec2 from = across.low + Vec2{column + 0.5, row + 0.5} * pitch;
            from -= unit(flow_at(from)) * (0.4 * pitch);
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec2 to = from + unit(flow_at(from)) * (0.8 * pitch / pieces);
                lines.items.push_back({Spot::at(from), Spot::at(to),
                                       static_cast<float>(piece) / pieces,
                                       static_cast<float>(piece + 1) / pieces});
                from = to;
            }
        }
    }
    return lines;
}

void append(Lines& lines, const Lines& more, float tone, float opacity) {
    for (const LinePiece& segment : more.items)
        lines.items.push_back({segment.from, segment.to, opacity, opacity, tone});
}

Lines dashed(Lines lines) {
    for (std::size_t index = 0; 2 * index < lines.items.size(); ++index)
        lines.items[index] = lines.items[2 * index];
    lines.items.resize((lines.items.size() + 1) / 2);
    return lines;
}

void add_arrow(std::vector<Layer>& layers, Stroke pen, Vec2 from, Vec2 to, double head_size) {
    const double size = std::min(head_size, length(to - from));
    if (!(size > 0)) return;
    const Vec2 direction = unit(to - from);
    const Spot head = Spot::at(to - direction * (size / 2));
    layers.push_back({pen.name, pen.ink, Lines{3, {{Spot::at(from), head, 1, 1, pen.tone}}}});
    layers.push_back(
        {pen.name, pen.ink,
         Glyphs{
             Shape::Triangle, static_cast<float>(size), {{head, Spot::at(direction), pen.tone}}}});
}

}  // namespace throng
