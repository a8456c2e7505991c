#include "geometry/shadows.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

double bearing_of(Vec2 offset) {
    const double across = offset.x / (std::abs(offset.x) + std::abs(offset.y));
    return offset.y >= 0 ? 1 - across : 3 + across;
}

}  // namespace

Vec2 direction_of_bearing(double bearing) {
    const double across = bearing <= 2 ? 1 - bearing : bearing - 3;
    const double up = 1 - std::abs(across);
    return unit({across, bearing <= 2 ? up : -up});
}

std::array<Arc, 2> arcs_between(Vec2 first, Vec2 last) {
    const double from = bearing_of(first);
    const double to = bearing_of(last);
    if (from - to > 1) return {{{from, 4}, {0, to}}};
    const Arc arc{std::min(from, to), std::max(from, to)};
    return {arc, arc};
}

void Shadows::add(Arc arc) {
    const auto first = std::ranges::lower_bound(arcs_, arc.from, {}, &Arc::to);
    const auto beyond = std::ranges::upper_bound(arcs_, arc.to, {}, &Arc::from);
    if (first != beyond)
        arc = {std::min(arc.from, first->from), std::max(arc.to, std::prev(beyond)->to)};
    arcs_.insert(arcs_.erase(first, beyond), arc);
}

bool Shadows::cover(Arc arc) const {
    const auto shadow = std::ranges::lower_bound(arcs_, arc.to, {}, &Arc::to);
    return shadow != arcs_.end() && shadow->from <= arc.from;
}

std::vector<Arc> Shadows::gaps() const {
    std::vector<Arc> found;
    Arc rest;
    for (const Arc shadow : arcs_) {
        if (rest.from < shadow.from) found.push_back({rest.from, shadow.from});
        rest.from = shadow.to;
    }
    if (rest.from < rest.to) found.push_back(rest);
    return found;
}

}  // namespace throng
