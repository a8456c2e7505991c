#include "geometry/polygons.hpp"

#include "geometry/box_index.hpp"
#include "geometry/wkt.hpp"
#include "math/trig.hpp"
#include "space/boost_geometry.hpp"

#include <boost/geometry/algorithms/difference.hpp>
#include <boost/geometry/algorithms/union.hpp>
#include <boost/geometry/geometries/multi_polygon.hpp>
#include <boost/geometry/geometries/polygon.hpp>

namespace throng {
namespace {

/// Anticlockwise and open, as `with_inside_on_left` leaves a figure.
using Polygon = bg::model::polygon<Vec2, false, false>;
using Polygons = bg::model::multi_polygon<Polygon>;

/// Map coordinates are worked on near zero, where products of them keep their digits.
Vec2 origin_of(std::span<const Figure> polygons) {
    return polygons.empty() ? Vec2{} : origin_near(polygons.front().rings.front().front());
}

Polygons to_boost(const Figure& figure, Vec2 origin) {
    const Figure wound = with_inside_on_left(figure.moved(-origin));
    Polygon polygon;
    polygon.outer().assign(wound.rings.front().begin(), wound.rings.front().end());
    for (const Polyline& hole : std::span(wound.rings).subspan(1))
        polygon.inners().emplace_back(hole.begin(), hole.end());
    return {polygon};
}

std::vector<Figure> from_boost(const Polygons& polygons, Vec2 origin) {
    std::vector<Figure> figures;
    for (const Polygon& polygon : polygons) {
        Figure figure{{Polyline(polygon.outer().begin(), polygon.outer().end())}};
        for (const auto& hole : polygon.inners())
            figure.rings.emplace_back(hole.begin(), hole.end());
        for (Polyline& ring : figure.rings) {
            if (ring.front() == ring.back()) ring.pop_back();
        }
        figures.push_back(figure.moved(origin));
    }
    return figures;
}

/// Joins in pairs, and then pairs of pairs, so that no vertex is handled many times.
Polygons union_of(std::span<const Figure> polygons, Vec2 origin) {
    std::vector<Polygons> parts;
    for (const Figure& figure : polygons) parts.push_back(to_boost(figure, origin));
    for (std::size_t gap = 1; gap < parts.size(); gap *= 2) {
        for (std::size_t first = 0; first + gap < parts.size(); first += 2 * gap) {
            Polygons both;
            bg::union_(parts[first], parts[first + gap], both);
            parts[first] = std::move(both);
        }
    }
    return parts.empty() ? Polygons() : parts.front();
}

/// Where each passes from one side of the other to the other side. Touching is not crossing.
std::optional<Vec2> crossing_of(Stretch a, Stretch b) {
    // A vertex that was put on a slanted edge lies a rounding error off it.
    constexpr double slack = 1e-6;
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

/// A polygon's edges, with the inside meant to be on the left of each.
class Edges {
public:
    explicit Edges(const Figure& figure) {
        std::vector<Rect> boxes;
        with_inside_on_left(figure).for_each_edge([&](Stretch edge) {
            edges_.push_back(edge);
            boxes.push_back(edge.bounds());
        });
        index_ = BoxIndex(boxes);
        right_ = boxes.front().high.x;
        for (const Rect box : boxes) right_ = std::max(right_, box.high.x);
    }

    std::optional<Vec2> crossing() const {
        std::optional<Vec2> found;
        for (const Stretch edge : edges_) {
            index_.for_each_meeting(edge.bounds(), [&](std::uint32_t other) {
                if (!found) found = crossing_of(edge, edges_[other]);
            });
            if (found) break;
        }
        return found;
    }

    /// Beside a sound polygon's edge, a point is inside once or not at all. This finds outlines
    /// that cross at a vertex, and holes that lie outside the outline or in one another.
    std::optional<Vec2> tangle() const {
        for (const Stretch edge : edges_) {
            const Vec2 middle = (edge.from + edge.to) / 2;
            for (const double aside : {-1e-5, 1e-5}) {
                const Vec2 point = middle + left_of(unit(edge.along())) * aside;
                int winding = 0;
                index_.for_each_meeting({point, {right_ + 1, point.y}}, [&](std::uint32_t other) {
                    winding += winding_of(edges_[other], point);
                });
                if (winding < 0 || winding > 1) return middle;
            }
        }
        return std::nullopt;
    }

private:
    std::vector<Stretch> edges_;
    BoxIndex index_;
    double right_ = 0;
};

}  // namespace

// Boost's `is_valid` does not say where, calls a bow-tie wrongly wound, and refuses the spikes and
// touching holes that real plans have.
std::optional<std::string> flaw_of(const Figure& figure) {
    for (const Polyline& ring : figure.rings) {
        if (ring.size() < (figure.closed ? 3 : 2)) {
            return figure.closed ? "an outline needs three different corners or more"
                                 : "a line needs two different points or more";
        }
    }
    if (!figure.closed) return std::nullopt;
    const Edges edges(figure);
    const bool has_holes = figure.rings.size() > 1;
    if (const auto place = edges.crossing()) {
        return (has_holes ? "the outline or a hole crosses itself or another at "
                          : "the outline crosses itself at ") +
               place_in_words(*place);
    }
    if (const auto place = edges.tangle()) {
        return (has_holes ? "a hole is outside the outline or in another, or an outline crosses "
                            "itself, near "
                          : "the outline crosses itself near ") +
               place_in_words(*place);
    }
    if (figure.area() < 1e-12)
        return "the outline at " + place_in_words(figure.rings.front().front()) + " has no area";
    return std::nullopt;
}

std::vector<Figure> united(std::span<const Figure> polygons) {
    if (polygons.size() < 2) return {polygons.begin(), polygons.end()};
    const Vec2 origin = origin_of(polygons);
    return from_boost(union_of(polygons, origin), origin);
}

std::vector<Figure> without(std::span<const Figure> polygons, std::span<const Figure> cuts) {
    if (cuts.empty()) return united(polygons);
    const Vec2 origin = origin_of(polygons);
    Polygons left;
    bg::difference(union_of(polygons, origin), union_of(cuts, origin), left);
    return from_boost(left, origin);
}

}  // namespace throng
