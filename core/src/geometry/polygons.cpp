#include "geometry/polygons.hpp"

#include "geometry/polygon_set.hpp"
#include "geometry/wkt.hpp"
#include "math/trig.hpp"

namespace throng {
namespace {

std::optional<Vec2> crossing_in(const PolygonSet& polygon) {
    for (const PolygonSet::Edge& edge : polygon.edges().items()) {
        std::optional<Vec2> found;
        polygon.edges().for_each_meeting(edge.line.bounds(), [&](const PolygonSet::Edge& other) {
            if (!found) found = crossing_of(edge.line, other.line);
        });
        if (found) return found;
    }
    return std::nullopt;
}

/// Beside a sound polygon's edge, a point is inside once or not at all. This finds outlines that
/// cross at a vertex, and holes that lie outside the outline or in one another.
std::optional<Vec2> tangle_in(const PolygonSet& polygon) {
    for (const PolygonSet::Edge& edge : polygon.edges().items()) {
        for (const double side : {-1, 1}) {
            const int depth = polygon.depth_at(beside(edge.line, side));
            if (depth < 0 || depth > 1) return beside(edge.line, 0);
        }
    }
    return std::nullopt;
}

}  // namespace

// Boost's `is_valid` does not say where, calls a bow-tie wrongly wound, and refuses the spikes and
// touching holes that real plans have.
std::optional<std::string> flaw_of(const Geometry& geometry) {
    for (const Polyline& ring : geometry.rings) {
        if (ring.size() < (geometry.closed ? 3 : 2)) {
            return geometry.closed ? "an outline needs three different corners or more"
                                   : "a line needs two different points or more";
        }
    }
    if (!geometry.closed) return std::nullopt;
    const PolygonSet set({&geometry, 1});
    const bool has_holes = geometry.rings.size() > 1;
    if (const auto place = crossing_in(set)) {
        return (has_holes ? "the outline or a hole crosses itself or another at "
                          : "the outline crosses itself at ") +
               place_in_words(*place);
    }
    if (const auto place = tangle_in(set)) {
        return (has_holes ? "a hole is outside the outline or in another, or an outline crosses "
                            "itself, near "
                          : "the outline crosses itself near ") +
               place_in_words(*place);
    }
    if (geometry.area() < 1e-12)
        return "the outline at " + place_in_words(geometry.rings.front().front()) + " has no area";
    return std::nullopt;
}

}  // namespace throng
