#include "geometry/visibility_query.hpp"

#include "base/stable_queue.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <limits>
#include <variant>

namespace throng {
namespace {

/// With fewer places, it is quicker to try them all.
constexpr std::size_t fewest_worth_scanning = 600;
constexpr double places_in_a_tile = 30;
/// In tiles' widths.
constexpr double first_horizon = 2;
/// Each horizon is this many times as far as the last.
constexpr double horizon_growth = 2;

/// The part of a wall that is level with a tile.
Segment beside(Segment wall, Rect tile) {
    const Vec2 half_span = unit(wall.along()) * (length(tile.size()) / 2);
    return {wall.nearest_to(tile.centre() - half_span), wall.nearest_to(tile.centre() + half_span)};
}

}  // namespace

/// Takes tiles, shadows and places in order of distance. A wall's shadow waits for its far end, so
/// that it falls only on what is behind it.
class VisibilityQuery::Scan {
public:
    /// For places that are at least `near` away, and less than `horizon`.
    Scan(const VisibilityQuery& query, Eye eye, double near, double horizon)
        : query_(query), eye_(eye.position), radius_(eye.radius), near_(near), horizon_(horizon) {}

    View run(std::span<const Wedge> blind) {
        if (query_.index_.size() < fewest_worth_scanning)
            return {query_.places_within(query_.square_)};
        for (const auto& [arc, distance] : blind) {
            if (distance > 0) {
                offer(distance * distance, arc);
            } else {
                take(arc);
            }
        }
        offer(0, query_.square_);
        while (!queue_.empty())
            std::visit([this](const auto& thing) { take(thing); }, queue_.pop());
        std::ranges::sort(seen_);
        seen_.erase(std::ranges::unique(seen_).begin(), seen_.end());
        View view{std::move(seen_)};
        if (furthest_of(query_.square_) >= horizon_) {
            for (const Arc gap : shadows_.gaps()) view.beyond.push_back({gap, horizon_});
        }
        return view;
    }

private:
    using Thing = std::variant<Rect, Arc, std::uint32_t>;

    double squared_to(Vec2 point) const { return dot(point - eye_, point - eye_); }
    /// No part of it, nor any wall that is level with it, is further off.
    double furthest_of(Rect tile) const {
        return length(tile.centre() - eye_) + length(tile.size());
    }

    void offer(double distance_squared, const Thing& thing) {
        if (distance_squared < horizon_ * horizon_) queue_.push(distance_squared, thing);
    }

    void take(Rect tile) {
        if (furthest_of(tile) < near_ || is_hidden(tile)) return;
        if (tile.size().x <= query_.pitch_) {
            open(tile);
            return;
        }
        for (const Vec2 corner : tile.corners()) {
            const Rect quarter = Rect{corner, corner}.including(tile.centre());
            offer(quarter.distance_squared_to(eye_), quarter);
        }
    }

    void take(Arc shadow) { shadows_.add(shadow); }

    void take(std::uint32_t place) {
        if (!is_hidden(query_.places_[place])) seen_.push_back(place);
    }

    void open(Rect tile) {
        query_.walls_.gather(tile, edges_);
        for (const Walls::Edge* const edge : edges_) {
            // The back of a solid lies in the shadow of its front.
            if (edge->is_thin || cross(edge->line.along(), eye_ - edge->line.from) > 0)
                offer_shadow_of(beside(edge->line, tile));
        }
        query_.index_.for_each_meeting(tile, [&](std::uint32_t place) {
            const Vec2 position = query_.places_[place];
            if (squared_to(position) >= near_ * near_ && !is_hidden(position))
                offer(squared_to(position), place);
        });
    }

    /// It is wider than the wall, because a disc cannot pass close by either end.
    void offer_shadow_of(Segment wall) {
        Vec2 first = wall.from - eye_;
        Vec2 last = wall.to - eye_;
        if (cross(first, last) == 0) return;
        if (cross(first, last) < 0) std::swap(first, last);
        const double fringe = 0.99 * radius_;
        const auto arcs = arcs_between(first - left_of(unit(first)) * fringe,
                                       last + left_of(unit(last)) * fringe);
        const double far_end = std::max(dot(first, first), dot(last, last));
        if (!shadows_.cover(arcs[0])) offer(far_end, arcs[0]);
        if (arcs[1].from != arcs[0].from) offer(far_end, arcs[1]);
    }

    bool in_shadow(Vec2 first, Vec2 last) const {
        return std::ranges::all_of(arcs_between(first, last),
                                   [this](Arc arc) { return shadows_.cover(arc); });
    }

    bool is_hidden(Vec2 place) const {
        return place != eye_ && in_shadow(place - eye_, place - eye_);
    }

    bool is_hidden(Rect tile) const {
        if (tile.contains(eye_)) return false;
        Vec2 first = tile.centre() - eye_;
        Vec2 last = first;
        for (const Vec2 corner : tile.corners()) {
            if (cross(first, corner - eye_) < 0) first = corner - eye_;
            if (cross(last, corner - eye_) > 0) last = corner - eye_;
        }
        return in_shadow(first, last);
    }

    const VisibilityQuery& query_;
    Vec2 eye_;
    double radius_;
    double near_;
    double horizon_;
    Shadows shadows_;
    /// By the square of the distance.
    StableQueue<double, Thing> queue_;
    std::vector<const Walls::Edge*> edges_;
    std::vector<std::uint32_t> seen_;
};

VisibilityQuery::VisibilityQuery(const Walls& walls, std::span<const std::optional<Vec2>> places)
    : walls_(walls) {
    std::vector<BoxIndex::Entry> entries;
    for (const std::optional<Vec2>& place : places) {
        if (place) entries.emplace_back(Rect::at(*place), places_.size());
        places_.push_back(place.value_or(Vec2{}));
    }
    index_ = BoxIndex(entries);
    fit_square();
}

void VisibilityQuery::set_place(std::uint32_t index, std::optional<Vec2> place) {
    if (index >= places_.size()) places_.resize(index + 1);
    index_.erase(Rect::at(places_[index]), index);
    places_[index] = place.value_or(Vec2{});
    if (place) index_.insert(Rect::at(*place), index);
    fit_square();
}

void VisibilityQuery::fit_square() {
    const Rect bounds = index_.bounds();
    const double side = std::max(bounds.size().x, bounds.size().y) + 1;
    square_ = Rect::at(bounds.centre()).grown(side / 2);
    pitch_ = side * std::sqrt(places_in_a_tile / std::max(1.0, static_cast<double>(index_.size())));
}

std::vector<std::uint32_t> VisibilityQuery::look_all_round(Eye eye) const {
    return Scan(*this, eye, 0, std::numeric_limits<double>::infinity()).run({}).places;
}

VisibilityQuery::View VisibilityQuery::look_nearby(Eye eye, std::span<const Wedge> blind) const {
    return Scan(*this, eye, 0, first_horizon * pitch_).run(blind);
}

VisibilityQuery::View VisibilityQuery::look_into(Eye eye, Wedge wedge) const {
    // The wedge keeps its own edges, on which a place may lie.
    constexpr double hair = 1e-12;
    const std::array<Wedge, 2> blind{{{{-1, wedge.arc.from - hair}}, {{wedge.arc.to + hair, 5}}}};
    return Scan(*this, eye, wedge.distance, horizon_growth * wedge.distance).run(blind);
}

}  // namespace throng
