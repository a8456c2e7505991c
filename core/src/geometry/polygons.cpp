#include "geometry/polygons.hpp"

#include "geometry/cover.hpp"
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
        for (const auto& hole : polygon.inners()) {
            // A sliver between rooms that all but touch would be read back as a wall.
            const bool is_sliver =
                std::abs(signed_area(hole)) < hairline * length(Rect::round(hole).size());
            if (!is_sliver) figure.rings.emplace_back(hole.begin(), hole.end());
        }
        for (Polyline& ring : figure.rings) {
            if (ring.front() == ring.back()) ring.pop_back();
        }
        figures.push_back(figure.moved(origin));
    }
    return figures;
}

/// Puts each corner that all but touches another polygon just inside it, so that the two join.
std::vector<Figure> closed_up(std::span<const Figure> polygons) {
    const Cover cover(polygons);
    std::vector<Figure> moved(polygons.begin(), polygons.end());
    for (std::size_t owner = 0; owner < moved.size(); ++owner) {
        for (Vec2& corner : moved[owner].rings.front()) {
            const Vec2 was = corner;
            cover.for_each_edge_meeting(
                Rect{was, was}.grown(hairline), [&](const Cover::Edge& edge) {
                    const Vec2 inward = left_of(unit(edge.line.along()));
                    const Vec2 foot = edge.line.nearest_to(was);
                    if (edge.owner != owner && dot(foot - was, inward) > 0 &&
                        length(foot - was) < hairline / 10)
                        corner = foot + inward * (hairline / 100);
                });
        }
    }
    return moved;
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

std::optional<Vec2> crossing_in(const Cover& polygon) {
    for (const Cover::Edge& edge : polygon.edges()) {
        std::optional<Vec2> found;
        polygon.for_each_edge_meeting(edge.line.bounds(), [&](const Cover::Edge& other) {
            if (!found) found = crossing_of(edge.line, other.line);
        });
        if (found) return found;
    }
    return std::nullopt;
}

/// Beside a sound polygon's edge, a point is inside once or not at all. This finds outlines that
/// cross at a vertex, and holes that lie outside the outline or in one another.
std::optional<Vec2> tangle_in(const Cover& polygon) {
    for (const Cover::Edge& edge : polygon.edges()) {
        for (const double side : {-1, 1}) {
            const int depth = polygon.depth_at(beside(edge.line, side));
            if (depth < 0 || depth > 1) return beside(edge.line, 0);
        }
    }
    return std::nullopt;
}

/// Whether the result has ground just where it should, beside its own edges and those of the
/// inputs.
bool is_right(const Cover& result, const Cover& polygons, const Cover& cuts) {
    const auto is_ground = [&](Vec2 point) {
        return polygons.contains(point) && !cuts.contains(point);
    };
    const auto agrees = [&](Stretch edge) {
        return result.contains(beside(edge, 1)) == is_ground(beside(edge, 1)) &&
               result.contains(beside(edge, -1)) == is_ground(beside(edge, -1));
    };
    // A spike into a room is a thin wall, which Boost may drop.
    const auto is_kept = [&](Stretch wall) { return agrees(wall) && !is_ground(beside(wall, -1)); };
    return std::ranges::all_of(result.edges(), agrees, &Cover::Edge::line) &&
           std::ranges::all_of(polygons.outline(), is_kept) &&
           std::ranges::all_of(cuts.outline(), agrees);
}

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
    const Cover cover({&figure, 1});
    const bool has_holes = figure.rings.size() > 1;
    if (const auto place = crossing_in(cover)) {
        return (has_holes ? "the outline or a hole crosses itself or another at "
                          : "the outline crosses itself at ") +
               place_in_words(*place);
    }
    if (const auto place = tangle_in(cover)) {
        return (has_holes ? "a hole is outside the outline or in another, or an outline crosses "
                            "itself, near "
                          : "the outline crosses itself near ") +
               place_in_words(*place);
    }
    if (figure.area() < 1e-12)
        return "the outline at " + place_in_words(figure.rings.front().front()) + " has no area";
    return std::nullopt;
}

std::optional<std::vector<Figure>> joined_and_cut(std::span<const Figure> polygons,
                                                  std::span<const Figure> cuts) {
    if (polygons.empty() || (polygons.size() == 1 && cuts.empty()))
        return std::vector(polygons.begin(), polygons.end());
    const Vec2 origin = origin_near(polygons.front().rings.front().front());
    Polygons left;
    try {
        bg::difference(union_of(closed_up(polygons), origin), union_of(cuts, origin), left);
    } catch (const bg::exception&) {
        return std::nullopt;
    }
    std::vector<Figure> result = from_boost(left, origin);
    if (!is_right(Cover(result), Cover(polygons), Cover(cuts))) return std::nullopt;
    return result;
}

}  // namespace throng
