// Boost.Geometry's union now and then loses a polygon whose edge lies along another's, and may give
// rings that touch themselves. So the edges are cut where they meet, those that part ground from
// solid are kept, and they are followed round.
#include "geometry/overlay.hpp"

#include "geometry/polygon_set.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <set>

namespace throng {
namespace {

using Node = std::uint32_t;
using Loop = std::vector<Node>;

/// Points that are nearer together than this are one.
constexpr double weld = hairline / 5;

Rect ray_from(Vec2 point) {
    return {point, {std::numeric_limits<double>::max(), point.y}};
}

/// How many of each are round a place; or how many more to the left of an edge than to its right.
struct Depth {
    int rooms = 0;
    int cuts = 0;

    void add(Depth step, int times) {
        rooms += step.rooms * times;
        cuts += step.cuts * times;
    }
    bool is_ground() const { return rooms > 0 && cuts <= 0; }
};

/// The edges of the ground, which is on their left.
class Border {
public:
    Border(std::span<const Geometry> polygons, std::span<const Geometry> cuts) {
        std::vector<Geometry> geometries(polygons.begin(), polygons.end());
        geometries.insert(geometries.end(), cuts.begin(), cuts.end());
        const PolygonSet all(geometries);
        // Corners come first, so that they keep their coordinates.
        for (const PolygonSet::Edge& edge : all.edges().items()) node_at(edge.line.from);
        std::map<Piece, Depth> steps;
        for (const PolygonSet::Edge& edge : all.edges().items()) {
            const Depth step = edge.owner < polygons.size() ? Depth{.rooms = 1} : Depth{.cuts = 1};
            const Loop stops = stops_along(edge.line, all);
            for (std::size_t stop = 1; stop < stops.size(); ++stop) {
                const auto [low, high] = std::minmax(stops[stop - 1], stops[stop]);
                steps[{low, high}].add(step, high == stops[stop] ? 1 : -1);
            }
        }
        keep_edges_of_ground({steps.begin(), steps.end()});
    }

    /// Nothing if the pieces do not join up.
    std::optional<std::vector<Loop>> loops() const {
        std::vector<Loop> found;
        auto left = pieces_;
        while (!left.empty()) {
            const auto first = *left.begin();
            Loop walk;
            auto piece = first;
            do {
                if (left.erase(piece) == 0) return std::nullopt;
                walk.push_back(piece.first);
                piece = sharpest_left_after(piece);
            } while (piece != first);
            split_where_it_touches(walk, found);
        }
        return found;
    }

    /// Without the points that lie straight between others, unless another ring touches there.
    Polyline ring_of(const Loop& loop) const {
        Polyline ring;
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Node node = loop[index];
            const Segment chord{points_[loop[(index + loop.size() - 1) % loop.size()]],
                                points_[loop[(index + 1) % loop.size()]]};
            if (chord.distance_to(points_[node]) > 1e-9 || std::ranges::distance(leaving(node)) > 1)
                ring.push_back(points_[node]);
        }
        return ring;
    }

private:
    using Piece = std::pair<Node, Node>;
    using Pieces = std::set<Piece>;

    Segment line_of(Piece piece) const { return {points_[piece.first], points_[piece.second]}; }

    /// Depths are counted across the pieces themselves. A probe beside one could miss a sliver.
    void keep_edges_of_ground(const std::vector<std::pair<Piece, Depth>>& steps) {
        std::vector<Rect> boxes;
        boxes.reserve(steps.size());
        for (const auto& [piece, step] : steps) boxes.push_back(line_of(piece).bounds());
        const BoxIndex index(boxes);
        for (std::uint32_t own = 0; own < steps.size(); ++own) {
            const auto [piece, step] = steps[own];
            const Segment line = line_of(piece);
            const Vec2 middle = (line.from + line.to) / 2;
            Depth here;
            index.for_each_meeting(ray_from(middle), [&](std::uint32_t other) {
                if (other != own)
                    here.add(steps[other].second, winding_of(line_of(steps[other].first), middle));
            });
            // That is the depth on its side of greater x; or, if it is level, of greater y.
            const bool rises = line.to.y > middle.y;
            const bool here_is_left =
                rises == (line.from.y > middle.y) ? line.to.x > line.from.x : !rises;
            Depth across = here;
            across.add(step, here_is_left ? -1 : 1);
            if (here.is_ground() == across.is_ground()) continue;
            pieces_.insert(here.is_ground() == here_is_left ? piece
                                                            : Piece{piece.second, piece.first});
        }
    }

    Node node_at(Vec2 point) {
        auto node = static_cast<Node>(points_.size());
        index_.for_each_meeting(Rect{point, point}.grown(weld),
                                [&](Node other) { node = std::min(node, other); });
        if (node < points_.size()) return node;
        points_.push_back(point);
        index_.insert({point, point}, node);
        return node;
    }

    Loop stops_along(Segment line, const PolygonSet& all) {
        Loop stops{node_at(line.from), node_at(line.to)};
        all.edges().for_each_meeting(line.bounds().grown(weld), [&](const PolygonSet::Edge& other) {
            if (const auto crossing = crossing_of(line, other.line))
                stops.push_back(node_at(*crossing));
            if (line.distance_to(other.line.from) <= weld)
                stops.push_back(node_at(other.line.from));
        });
        std::ranges::sort(stops, {}, [&](Node node) {
            return std::pair(dot(points_[node] - line.from, line.along()), node);
        });
        stops.erase(std::ranges::unique(stops).begin(), stops.end());
        return stops;
    }

    std::ranges::subrange<Pieces::const_iterator> leaving(Node node) const {
        return {pieces_.lower_bound({node, 0}), pieces_.lower_bound({node + 1, 0})};
    }

    /// That keeps to one piece of ground where two meet at a point. At a dead end, the same piece.
    Piece sharpest_left_after(Piece piece) const {
        const Vec2 in = points_[piece.second] - points_[piece.first];
        const auto ways = leaving(piece.second);
        const auto best = std::ranges::max_element(ways, {}, [&](Piece next) {
            const Vec2 out = points_[next.second] - points_[next.first];
            return turns_between(in, out);
        });
        return best != ways.end() ? *best : Piece{piece.second, piece.second};
    }

    /// Where a hole touches the outline, the walk round both passes one point twice.
    static void split_where_it_touches(const Loop& walk, std::vector<Loop>& loops) {
        Loop open;
        std::map<Node, std::size_t> places;
        for (const Node node : walk) {
            if (const auto seen = places.find(node); seen != places.end()) {
                const auto from = static_cast<std::ptrdiff_t>(seen->second);
                for (const Node closed : loops.emplace_back(open.begin() + from, open.end()))
                    places.erase(closed);
                open.resize(from);
            }
            places[node] = open.size();
            open.push_back(node);
        }
        loops.push_back(std::move(open));
    }

    std::vector<Vec2> points_;
    BoxIndex index_;
    Pieces pieces_;
};

}  // namespace

std::optional<std::vector<Geometry>> joined_and_cut(std::span<const Geometry> polygons,
                                                    std::span<const Geometry> cuts) {
    const Border border(polygons, cuts);
    const auto loops = border.loops();
    if (!loops) return std::nullopt;
    std::vector<Geometry> outlines;
    std::vector<Polyline> holes;
    for (const Loop& loop : *loops) {
        Polyline ring = border.ring_of(loop);
        if (ring.size() < 3) continue;
        if (signed_area(ring) > 0) {
            outlines.push_back({{std::move(ring)}});
        } else {
            holes.push_back(std::move(ring));
        }
    }

    // A hole is of the smallest outline round the ground beside it.
    std::ranges::stable_sort(outlines, std::greater(), &Geometry::area);
    const PolygonSet set(outlines);
    for (Polyline& hole : holes) {
        const Vec2 ground = beside({hole[0], hole[1]}, 1);
        std::map<std::size_t, int, std::greater<>> windings;
        set.edges().for_each_meeting(ray_from(ground), [&](const PolygonSet::Edge& edge) {
            windings[edge.owner] += winding_of(edge.line, ground);
        });
        const auto round_it =
            std::ranges::find_if(windings, [](auto entry) { return entry.second > 0; });
        if (round_it == windings.end()) return std::nullopt;
        outlines[round_it->first].rings.push_back(std::move(hole));
    }
    return outlines;
}

}  // namespace throng
