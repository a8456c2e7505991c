#include "geometry/walls.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace throng {

bool Walls::is_free(Vec2 point) const {
    return (rooms_.edges().empty() || rooms_.contains(point)) && !solids_.contains(point);
}

double Walls::distance_from(Vec2 point, double at_most) const {
    double least = at_most;
    edges_.index().for_each_meeting(Rect::at(point).grown(at_most), [&](std::uint32_t index) {
        least = std::min(least, edges_[index].line.distance_to(point));
    });
    return least;
}

bool Walls::is_clear(Segment path, double clearance) const {
    // In ever longer pieces, because a blocked path is mostly blocked near its start; but only up
    // to a point, because the box round a slanting piece grows as the square of its length.
    const double whole = path.length();
    const double longest_piece = std::max(8 * spacing_, whole / 64);
    bool clear = true;
    Vec2 from = path.from;
    for (double reached = 12 * clearance + 1; clear; reached += std::min(reached, longest_piece)) {
        const bool is_last = reached >= whole;
        const Vec2 to = is_last ? path.to : path.from + path.along() * (reached / whole);
        edges_.index().for_each_meeting(
            Segment{from, to}.bounds().grown(clearance), [&](std::uint32_t index) {
                if (!clear) return;
                const Segment edge = edges_[index].line;
                const double aside_from = cross(path.along(), edge.from - path.from);
                const double aside_to = cross(path.along(), edge.to - path.from);
                const bool well_aside = std::min(aside_from, aside_to) > clearance * whole ||
                                        std::max(aside_from, aside_to) < -clearance * whole;
                clear = well_aside || distance_between(path, edge) > clearance;
            });
        if (is_last) break;
        from = to;
    }
    return clear;
}

std::optional<Segment> Walls::first_in_way(Segment move, double skin) const {
    std::optional<std::pair<double, std::uint32_t>> first;
    edges_.index().for_each_meeting(move.bounds().grown(skin), [&](std::uint32_t index) {
        const Segment edge = edges_[index].line;
        const std::pair found(edge.distance_to(move.from), index);
        if (distance_between(move, edge) < std::min(skin, found.first) * (1 - 1e-9))
            first = std::min(first.value_or(found), found);
    });
    return first ? std::optional(edges_[first->second].line) : std::nullopt;
}

void Walls::gather(Rect box, std::vector<const Edge*>& found) const {
    found.clear();
    edges_.index().for_each_meeting(box,
                                    [&](std::uint32_t index) { found.push_back(&edges_[index]); });
}

std::vector<Segment> Walls::edges_within(Vec2 point, double reach) const {
    std::vector<std::pair<double, std::uint32_t>> near;
    edges_.index().for_each_meeting(Rect::at(point).grown(reach), [&](std::uint32_t index) {
        const double distance = edges_[index].line.distance_to(point);
        if (distance <= reach) near.emplace_back(distance, index);
    });
    std::ranges::sort(near);
    std::vector<Segment> found;
    found.reserve(near.size());
    for (const auto& [distance, index] : near) found.push_back(edges_[index].line);
    return found;
}

std::optional<Vec2> Walls::nearest_room(Vec2 point, double radius) const {
    const double furthest = length(bounds_.including(point).size()) + radius;
    for (const double size : {radius, radius / 8, radius / 64}) {
        if (has_room(point, size)) return point;
        double reach = size;
        while ((reach *= 2) < 4 * furthest) {
            if (const auto room = room_within(point, size, reach)) return room;
        }
    }
    return std::nullopt;
}

/// The nearest place with room touches one wall, or is wedged between two: so this starts beside
/// each wall, and lets the others push.
std::optional<Vec2> Walls::room_within(Vec2 point, double radius, double reach) const {
    const double clearance = 1.01 * radius;

    std::optional<Vec2> best;
    double least = reach + clearance;
    for (const Segment wall : edges_within(point, reach)) {
        if (wall.distance_to(point) - clearance > least) break;
        const Vec2 foot = wall.nearest_to(point);
        const Vec2 along = unit(wall.along());
        const Vec2 inward = foot + unit((wall.from + wall.to) / 2 - foot) * clearance;
        for (Vec2 place : {foot + unit(point - foot) * clearance, foot + left_of(along) * clearance,
                           foot - left_of(along) * clearance, inward + left_of(along) * clearance,
                           inward - left_of(along) * clearance}) {
            for (int push = 0; push < 8; ++push) {
                const std::vector<Segment> touching = edges_within(place, radius);
                if (touching.empty()) break;
                const Vec2 contact = touching.front().nearest_to(place);
                place = contact + unit(place - contact) * clearance;
            }
            if (length(place - point) >= least || !has_room(place, radius)) continue;
            best = place;
            least = length(place - point);
        }
    }
    return best;
}

}  // namespace throng
