#include "plan_formats/loops.hpp"

#include "geometry/polygon_set.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace throng::plans {
namespace {

/// Lines as the edges of a graph. Half-edge 2n runs along line n, and 2n + 1 runs back.
class LineGraph {
public:
    void add(Polyline line) {
        std::uint32_t from = node_at(line.front());
        std::uint32_t to = node_at(line.back());
        line.front() = nodes_[from];
        line.back() = nodes_[to];
        line.erase(std::ranges::unique(line).begin(), line.end());
        if (line.size() < 2) return;
        if (from > to) {
            std::swap(from, to);
            std::ranges::reverse(line);
        }
        const Vec2 middle = Rect::round(line).centre() / meeting_gap;
        const double area = signed_area(line) / (meeting_gap * meeting_gap);
        if (!seen_.emplace(from, to, std::round(middle.x), std::round(middle.y), std::round(area))
                 .second)
            return;
        lines_.push_back(std::move(line));
        starts_.insert(starts_.end(), {from, to});
    }

    Loops loops() {
        sort_round_nodes();
        Loops found;
        std::vector<bool> is_used(lines_.size());
        for (const Walk& walk : outlines()) {
            for (const Walk& cycle : simple_cycles_of(walk)) {
                Polyline ring = ring_of(cycle);
                // Out along a loose end and back again is a cycle too.
                if (cycle.size() == 2 && cycle[0] / 2 == cycle[1] / 2) continue;
                if (ring.size() < 3) continue;
                for (const std::size_t half : cycle) is_used[half / 2] = true;
                found.closed.push_back({{std::move(ring)}});
            }
        }
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            if (!is_used[line]) found.open.push_back(Geometry::line(lines_[line]));
        }
        return found;
    }

private:
    using Walk = std::vector<std::size_t>;

    std::uint32_t node_at(Vec2 point) {
        auto node = static_cast<std::uint32_t>(nodes_.size());
        index_.for_each_meeting(Rect::at(point).grown(meeting_gap),
                                [&](std::uint32_t other) { node = std::min(node, other); });
        if (node < nodes_.size()) return node;
        nodes_.push_back(point);
        index_.insert(Rect::at(point), node);
        return node;
    }

    /// A walk turns as sharply left as it can, and so has one face on its left all the way.
    void sort_round_nodes() {
        std::vector<std::tuple<std::uint32_t, double, std::size_t>> leaving;
        for (std::size_t half = 0; half < starts_.size(); ++half) {
            const Polyline& line = lines_[half / 2];
            const Vec2 way = half % 2 == 0 ? line[1] - line[0] : line.end()[-2] - line.back();
            leaving.emplace_back(starts_[half], turns_of(way), half);
        }
        std::ranges::sort(leaving);
        next_.resize(starts_.size());
        for (std::size_t first = 0, last = 0; first < leaving.size(); first = ++last) {
            while (last + 1 < leaving.size() &&
                   std::get<0>(leaving[last + 1]) == std::get<0>(leaving[first]))
                ++last;
            for (std::size_t place = first; place <= last; ++place)
                next_[std::get<2>(leaving[place]) ^ 1U] =
                    std::get<2>(leaving[place == first ? last : place - 1]);
        }
    }

    /// For each node, the first that it is joined to.
    std::vector<std::uint32_t> components() const {
        std::vector<std::uint32_t> parents(nodes_.size());
        std::iota(parents.begin(), parents.end(), 0);
        const auto root = [&](std::uint32_t node) {
            while (parents[node] != node) node = parents[node] = parents[parents[node]];
            return node;
        };
        for (std::size_t half = 0; half < starts_.size(); half += 2) {
            const std::uint32_t a = root(starts_[half]);
            const std::uint32_t b = root(starts_[half + 1]);
            parents[std::max(a, b)] = std::min(a, b);
        }
        for (std::uint32_t& parent : parents) parent = parents[parent];
        return parents;
    }

    /// The outside of each connected part is the face that runs most clockwise. Where an even
    /// number of lines meet at every node, a part is shapes that touch at corners, and may ring
    /// some ground: then the faces beside the outside are taken.
    std::vector<Walk> outlines() const {
        const std::vector<std::uint32_t> component = components();
        std::vector<Walk> faces;
        constexpr std::size_t unwalked = std::numeric_limits<std::size_t>::max();
        std::vector<std::size_t> face_of(starts_.size(), unwalked);
        std::map<std::uint32_t, std::pair<double, std::size_t>> outsides;
        std::vector<int> degrees(nodes_.size());
        for (std::size_t first = 0; first < starts_.size(); ++first) {
            ++degrees[starts_[first]];
            if (face_of[first] != unwalked) continue;
            Walk& walk = faces.emplace_back();
            for (std::size_t half = first; face_of[half] == unwalked; half = next_[half]) {
                face_of[half] = faces.size() - 1;
                walk.push_back(half);
            }
            const std::pair face(signed_area(ring_of(walk)), faces.size() - 1);
            auto& outside = outsides.try_emplace(component[starts_[first]], face).first->second;
            outside = std::min(outside, face);
        }
        std::set<std::uint32_t> uneven;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (degrees[node] % 2 != 0) uneven.insert(component[node]);
        }
        std::set<std::size_t> taken;
        for (const auto& [part, outside] : outsides) {
            for (const std::size_t half : faces[outside.second])
                taken.insert(face_of[uneven.contains(part) ? half : half ^ 1U]);
        }
        std::vector<Walk> walks;
        walks.reserve(taken.size());
        for (const std::size_t face : taken) walks.push_back(std::move(faces[face]));
        return walks;
    }

    std::vector<Walk> simple_cycles_of(const Walk& walk) const {
        std::vector<Walk> cycles;
        Walk open;
        std::map<std::uint32_t, std::size_t> places;
        for (const std::size_t half : walk) {
            places[starts_[half]] = open.size();
            open.push_back(half);
            const auto back = places.find(starts_[half ^ 1U]);
            if (back == places.end()) continue;
            const auto from = static_cast<std::ptrdiff_t>(back->second);
            for (const std::size_t closed : cycles.emplace_back(open.begin() + from, open.end()))
                places.erase(starts_[closed]);
            open.resize(from);
        }
        return cycles;
    }

    Polyline ring_of(const Walk& walk) const {
        Polyline ring;
        for (const std::size_t half : walk) {
            const Polyline& line = lines_[half / 2];
            if (half % 2 == 0) {
                ring.insert(ring.end(), line.begin(), line.end() - 1);
            } else {
                ring.insert(ring.end(), line.rbegin(), line.rend() - 1);
            }
        }
        return ring;
    }

    Polyline nodes_;
    BoxIndex index_;
    std::set<std::tuple<std::uint32_t, std::uint32_t, double, double, double>> seen_;
    std::vector<Polyline> lines_;
    /// For each half-edge, its node and the one that follows it round a face.
    std::vector<std::uint32_t> starts_;
    std::vector<std::size_t> next_;
};

/// Evenly along its outline.
Polyline points_just_inside(const Geometry& polygon, int count) {
    const Geometry outline = with_inside_on_left({{polygon.rings.front()}});
    const double perimeter = outline.perimeter();
    Polyline points;
    double walked = 0;
    outline.for_each_edge([&](Segment edge) {
        while (std::ssize(points) < count) {
            // An odd fraction keeps them off the corners.
            const double along =
                perimeter * (static_cast<double>(points.size()) + 0.382) / count - walked;
            if (along >= edge.length()) break;
            points.push_back(edge.from + unit(edge.along()) * along +
                             left_of(unit(edge.along())) * hairline);
        }
        walked += edge.length();
    });
    return points;
}

Loops outer_loops_of(std::span<const Geometry> lines) {
    LineGraph graph;
    for (const Geometry& line : lines) graph.add(line.rings.front());
    return graph.loops();
}

}  // namespace

Loops loops_in(std::span<const Polyline> lines) {
    constexpr int most_rounds = 4;
    Loops loops;
    for (const Polyline& line : lines) {
        // One that closes itself is a loop, whatever else starts at that corner.
        if (line.size() > 3 && length(line.back() - line.front()) <= meeting_gap) {
            loops.closed.push_back({{{line.begin(), line.end() - 1}}});
        } else {
            loops.open.push_back(Geometry::line(line));
        }
    }
    // What touches a loop from inside is found once that has been taken away.
    for (int round = 0; round < most_rounds; ++round) {
        Loops found = outer_loops_of(loops.open);
        loops.open = std::move(found.open);
        if (found.closed.empty()) break;
        std::ranges::move(found.closed, std::back_inserter(loops.closed));
    }
    std::set<std::array<double, 5>> seen;
    std::erase_if(loops.closed, [&](const Geometry& loop) {
        const auto [low, high] = loop.bounds();
        std::array key{low.x, low.y, high.x, high.y, loop.area()};
        for (double& part : key) part = std::round(part * 1e4);
        // The two halves of a square have the same bounds and area.
        const Vec2 sum = std::accumulate(loop.rings[0].begin(), loop.rings[0].end(), Vec2{});
        key.back() += std::round(1e4 * (sum.x + 0.7 * sum.y));
        return !seen.insert(key).second;
    });
    return loops;
}

std::vector<double> shares_within(std::span<const Geometry> polygons,
                                  std::span<const std::size_t> families) {
    constexpr int most_probes = 32;
    const PolygonSet set(polygons);
    std::vector<double> areas(polygons.size());
    std::ranges::transform(polygons, areas.begin(), &Geometry::area);
    double right = -std::numeric_limits<double>::max();
    for (const PolygonSet::Edge& edge : set.edges().items())
        right = std::max(right, edge.line.from.x);

    std::vector<double> shares;
    for (std::size_t own = 0; own < polygons.size(); ++own) {
        const auto is_larger = [&](std::size_t other) {
            return families[other] == families[own] && areas[other] > areas[own] * (1 + 1e-6);
        };
        // What no edge comes near is all in or all out.
        int probes = 1;
        set.edges().for_each_meeting(polygons[own].bounds(), [&](const PolygonSet::Edge& edge) {
            if (is_larger(edge.owner)) probes = most_probes;
        });
        std::map<std::size_t, int> counts;
        int most = 0;
        for (const Vec2 point : points_just_inside(polygons[own], probes)) {
            std::map<std::size_t, int> windings;
            set.edges().for_each_meeting(
                {point, {right, point.y}}, [&](const PolygonSet::Edge& edge) {
                    if (is_larger(edge.owner)) windings[edge.owner] += winding_of(edge.line, point);
                });
            for (const auto& [other, winding] : windings)
                most = std::max(most, counts[other] += winding > 0 ? 1 : 0);
        }
        shares.push_back(1.0 * most / probes);
    }
    return shares;
}

bool is_cluttered(std::span<const Geometry> polygons) {
    constexpr std::size_t most_meetings = 3'000'000;
    std::vector<Rect> boxes;
    for (const Geometry& polygon : polygons)
        polygon.for_each_edge([&](Segment edge) { boxes.push_back(edge.bounds()); });
    const BoxIndex index(boxes);
    std::size_t meetings = 0;
    return std::ranges::any_of(boxes, [&](Rect box) {
        index.for_each_meeting(box, [&](std::uint32_t /*other*/) { ++meetings; });
        return meetings > most_meetings;
    });
}

}  // namespace throng::plans
