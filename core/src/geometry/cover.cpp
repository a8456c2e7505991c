#include "geometry/cover.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <tuple>

namespace throng {
namespace {

/// A vertex that was put on a slanted edge lies a rounding error off it.
constexpr double slack = hairline / 10;

}  // namespace

Cover::Cover(std::span<const Figure> figures) {
    for (const Figure& figure : figures) list_edges(figure);
    std::vector<Rect> boxes;
    boxes.reserve(edges_.size());
    for (const Edge& edge : edges_) boxes.push_back(edge.line.bounds());
    index_ = BoxIndex(boxes);
}

void Cover::add(const Figure& figure) {
    const std::size_t known = edges_.size();
    list_edges(figure);
    for (const Edge& edge : edges().subspan(known)) index_.add(edge.line.bounds());
}

void Cover::list_edges(const Figure& figure) {
    const std::size_t owner = figures_++;
    if (!figure.closed) return;
    with_inside_on_left(figure).for_each_edge([&](Stretch edge) {
        right_ = std::max(edges_.empty() ? edge.from.x : right_, edge.bounds().high.x);
        edges_.push_back({edge, owner});
    });
}

// Boost.Geometry's union now and then loses a polygon whose edge lies along another's, or leaves a
// sliver between them that would be a wall. Judging each piece of edge alone cannot.
std::vector<Stretch> Cover::outline() const {
    std::vector<Stretch> pieces;
    for (const Edge& edge : edges_) {
        const Stretch line = edge.line;
        Polyline cuts{line.from, line.to};
        for_each_edge_meeting(line.bounds().grown(slack), [&](const Edge& other) {
            if (other.owner == edge.owner) return;
            if (const auto crossing = crossing_of(line, other.line)) cuts.push_back(*crossing);
            if (line.distance_to(other.line.from) <= slack) cuts.push_back(other.line.from);
        });
        std::ranges::sort(cuts, {}, [&](Vec2 cut) {
            return std::tuple(dot(cut - line.from, line.along()), cut.x, cut.y);
        });
        const auto is_other = [&](std::size_t owner) { return owner != edge.owner; };
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Stretch piece{cuts[index - 1], cuts[index]};
            if (piece.length() > slack && depth_at(beside(piece, -1), is_other) <= 0)
                pieces.push_back(piece);
        }
    }
    return pieces;
}

Vec2 beside(Stretch edge, double side) {
    return (edge.from + edge.to) / 2 + left_of(unit(edge.along())) * (side * hairline);
}

std::optional<Vec2> crossing_of(Stretch a, Stretch b) {
    const auto side = [](Stretch edge, Vec2 point) {
        return cross(unit(edge.along()), point - edge.from);
    };
    const auto straddles = [&](Stretch one, Stretch other) {
        const double from = side(other, one.from);
        const double to = side(other, one.to);
        return std::min(from, to) < -slack && std::max(from, to) > slack;
    };
    if (!straddles(a, b) || !straddles(b, a)) return std::nullopt;
    return a.from + a.along() * (side(b, a.from) / (side(b, a.from) - side(b, a.to)));
}

}  // namespace throng
