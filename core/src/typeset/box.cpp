#include "typeset/box.hpp"

#include <algorithm>

namespace throng::tex {

void Box::put(Box other, Vec2 at) {
    width = std::max(width, at.x + other.width);
    height = std::max(height, at.y + other.height);
    depth = std::max(depth, other.depth - at.y);
    italic_correction = other.italic_correction;
    for (Letters& each : other.letters) letters.emplace_back(std::move(each)).origin += at;
    for (Stroke& each : other.strokes) {
        for (Vec2& point : strokes.emplace_back(std::move(each)).points) point += at;
    }
}

void Box::draw(Stroke stroke) {
    for (const Vec2 point : stroke.points) {
        height = std::max(height, point.y + stroke.thickness / 2);
        depth = std::max(depth, stroke.thickness / 2 - point.y);
    }
    strokes.push_back(std::move(stroke));
}

}  // namespace throng::tex
