#include "geometry/lookout.hpp"

#include <queue>

#include <array>
#include <numeric>
#include <variant>

namespace throng {
namespace {

/// With fewer places, it is quicker to try them all.
constexpr std::size_t fewest_worth_scanning = 600;
constexpr double places_in_a_tile = 30;

/// Rises with the angle, from 0 to 4 in a turn, and needs no trigonometry.
double bearing_of(Vec2 offset) {
    const double across = offset.x / (std::abs(offset.x) + std::abs(offset.y));
    return offset.y >= 0 ? 1 - across : 3 + across;
}

/// The directions in which a wall has been met.
class Shadows {
public:
    /// Anticlockwise from one offset to another.
    void add(Vec2 first, Vec2 last) {
        for (const Arc arc : arcs_between(first, last)) add(arc);
    }

    bool cover(Vec2 first, Vec2 last) const {
        return std::ranges::all_of(arcs_between(first, last), [&](Arc arc) {
            const auto shadow = std::ranges::lower_bound(arcs_, arc.to, {}, &Arc::to);
            return shadow != arcs_.end() && shadow->from <= arc.from;
        });
    }

private:
    struct Arc {
        double from;
        double to;
    };

    /// The same one twice, unless it passes the bearing of 0.
    static std::array<Arc, 2> arcs_between(Vec2 first, Vec2 last) {
        const double from = bearing_of(first);
        const double to = bearing_of(last);
        if (from - to > 1) return {{{from, 4}, {0, to}}};
        const Arc arc{std::min(from, to), std::max(from, to)};
        return {arc, arc};
    }

    void add(Arc arc) {
        const auto first = std::ranges::lower_bound(arcs_, arc.from, {}, &Arc::to);
        const auto beyond = std::ranges::upper_bound(arcs_, arc.to, {}, &Arc::from);
        if (first != beyond)
            arc = {std::min(arc.from, first->from), std::max(arc.to, std::prev(beyond)->to)};
        arcs_.insert(arcs_.erase(first, beyond), arc);
    }

    /// Ascending and apart.
    std::vector<Arc> arcs_;
};

/// The part of a wall that is level with a tile.
Stretch beside(Stretch wall, Rect tile) {
    const Vec2 half_span = unit(wall.along()) * (length(tile.size()) / 2);
    return {wall.nearest_to(tile.centre() - half_span), wall.nearest_to(tile.centre() + half_span)};
}

}  // namespace

/// Takes tiles, walls and places in order of distance. A wall waits for its far end, so that its
/// shadow falls only on what is behind it.
class Lookout::Scan {
public:
    Scan(const Lookout& lookout, Vec2 eye) : lookout_(lookout), eye_(eye) {}

    std::vector<std::uint32_t> run() {
        queue_.push({0, lookout_.square_});
        while (!queue_.empty()) {
            const Sight next = queue_.top();
            queue_.pop();
            std::visit([this](const auto& thing) { take(thing); }, next.thing);
        }
        std::ranges::sort(seen_);
        seen_.erase(std::ranges::unique(seen_).begin(), seen_.end());
        return std::move(seen_);
    }

private:
    struct Sight {
        double distance_squared;
        std::variant<Rect, Stretch, std::uint32_t> thing;
        friend bool operator<(const Sight& a, const Sight& b) {
            return a.distance_squared > b.distance_squared;
        }
    };

    double squared_to(Vec2 point) const { return dot(point - eye_, point - eye_); }

    void take(Rect tile) {
        if (is_hidden(tile)) return;
        if (tile.size().x <= lookout_.pitch_) {
            open(tile);
            return;
        }
        for (const Vec2 corner : corners_of(tile)) {
            const Rect quarter = Rect{corner, corner}.including(tile.centre());
            queue_.push({quarter.distance_squared_to(eye_), quarter});
        }
    }

    void take(Stretch wall) {
        const Vec2 from = wall.from - eye_;
        const Vec2 to = wall.to - eye_;
        if (cross(from, to) > 0) shadows_.add(from, to);
        if (cross(from, to) < 0) shadows_.add(to, from);
    }

    void take(std::uint32_t place) {
        if (!is_hidden(lookout_.places_[place])) seen_.push_back(place);
    }

    void open(Rect tile) {
        lookout_.walls_.gather(tile, edges_);
        for (const Walls::Edge* const edge : edges_) {
            const Stretch part = beside(edge->line, tile);
            queue_.push({std::max(squared_to(part.from), squared_to(part.to)), part});
        }
        lookout_.index_.for_each_meeting(tile, [&](std::uint32_t place) {
            const Vec2 position = lookout_.places_[place];
            if (!is_hidden(position)) queue_.push({squared_to(position), place});
        });
    }

    static std::array<Vec2, 4> corners_of(Rect tile) {
        return {{tile.low, {tile.high.x, tile.low.y}, tile.high, {tile.low.x, tile.high.y}}};
    }

    bool is_hidden(Vec2 place) const {
        return place != eye_ && shadows_.cover(place - eye_, place - eye_);
    }

    bool is_hidden(Rect tile) const {
        if (tile.contains(eye_)) return false;
        Vec2 first = tile.centre() - eye_;
        Vec2 last = first;
        for (const Vec2 corner : corners_of(tile)) {
            if (cross(first, corner - eye_) < 0) first = corner - eye_;
            if (cross(last, corner - eye_) > 0) last = corner - eye_;
        }
        return shadows_.cover(first, last);
    }

    const Lookout& lookout_;
    Vec2 eye_;
    Shadows shadows_;
    std::priority_queue<Sight> queue_;
    std::vector<const Walls::Edge*> edges_;
    std::vector<std::uint32_t> seen_;
};

Lookout::Lookout(const Walls& walls, std::vector<Vec2> places)
    : walls_(walls), places_(std::move(places)) {
    if (places_.size() < fewest_worth_scanning) return;
    std::vector<Rect> boxes;
    boxes.reserve(places_.size());
    for (const Vec2 place : places_) boxes.push_back({place, place});
    index_ = BoxIndex(boxes);

    const Rect bounds = Rect::round(places_);
    const double side = std::max(bounds.size().x, bounds.size().y) + 1;
    square_ = Rect{bounds.centre(), bounds.centre()}.grown(side / 2);
    pitch_ = side * std::sqrt(places_in_a_tile / static_cast<double>(places_.size()));
}

std::vector<std::uint32_t> Lookout::candidates_from(Vec2 eye) const {
    if (places_.size() >= fewest_worth_scanning) return Scan(*this, eye).run();
    std::vector<std::uint32_t> all(places_.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

}  // namespace throng
