#include "geometry/router.hpp"

#include "base/stable_queue.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace throng {
namespace {

/// Ways end this many radii from an exit: within its reach, and clear of a wall that it lies on.
constexpr double doorstep_distance = 1.1;
/// Among many pillars, countless ways are all but the shortest, and to compare them all takes time
/// that outgrows the plan. So on a plan with more corners than this, what is left counts for more.
constexpr std::size_t most_corners_searched_in_full = 1000;
constexpr double haste = 1.1;
constexpr double never = std::numeric_limits<double>::infinity();

}  // namespace

bool has_reached(const Geometry& exit, Vec2 centre, double radius, const Walls& walls) {
    const Vec2 gap = exit.nearest_to(centre) - centre;
    if (length(gap) > exit_reach * radius) return false;
    // It stops short, because an exit that was drawn along a wall may lie just inside it.
    return length(gap) < radius || walls.is_clear({centre, centre + gap * 0.9}, 0);
}

Router::Router(const Walls& walls, std::span<const Geometry> exits, double radius)
    : walls_(walls), exits_(exits), radius_(radius), doorsteps_(exits.size()) {}

void Router::update(const Walls::Changes& changes, std::span<const Geometry> exits) {
    exits_ = exits;
    doorsteps_.reset(exits.size());
    graph_is_current_ = std::make_unique<std::once_flag>();
    if (!graph_) return;
    changed_.insert(changed_.end(), changes.closed.begin(), changes.closed.end());
    changed_.insert(changed_.end(), changes.opened.begin(), changes.opened.end());
}

std::vector<Vec2> Router::doorsteps_of(const Geometry& exit) const {
    const double pitch = std::max(radius_, exit.perimeter() / 400);
    std::vector<Vec2> places;
    exit.for_each_edge([&](Segment edge) {
        const Vec2 aside = left_of(unit(edge.along())) * (doorstep_distance * radius_);
        const int count = 1 + 2 * static_cast<int>(edge.length() / pitch / 2);
        for (int index = 0; index < count; ++index) {
            const Vec2 on_edge = edge.from + edge.along() * ((index + 0.5) / count);
            for (const Vec2 place : {on_edge + aside, on_edge - aside}) {
                if (walls_.has_room(place, corner_clearance * radius_) &&
                    has_reached(exit, place, radius_, walls_))
                    places.push_back(place);
            }
        }
    });
    return places;
}

std::optional<Vec2> Router::doorstep(Vec2 from, std::size_t exit, double own_radius) const {
    const Vec2 gap = exits_[exit].nearest_to(from) - from;
    const Vec2 direct = from + unit(gap) * std::max(0.0, length(gap) - doorstep_distance * radius_);
    if (walls_.can_walk({from, direct}, own_radius) &&
        has_reached(exits_[exit], direct, own_radius, walls_))
        return direct;
    std::optional<Vec2> nearest;
    double least = never;
    for (const Vec2 place : doorsteps_.get(exit, [&] { return doorsteps_of(exits_[exit]); })) {
        if (length(place - from) >= least || !walls_.can_walk({from, place}, own_radius)) continue;
        nearest = place;
        least = length(place - from);
    }
    return nearest;
}

const VisibilityGraph& Router::graph() const {
    std::call_once(*graph_is_current_, [&] {
        if (!graph_) graph_ = std::make_unique<VisibilityGraph>(walls_, radius_);
        graph_->update(std::exchange(changed_, {}));
        in_sight_.reset(graph_->number_count());
    });
    return *graph_;
}

std::optional<Vec2> Router::doorstep_seen_from(std::uint32_t from, std::size_t exit) const {
    return in_sight_.get(from, [&] {
        std::vector<std::optional<Vec2>> places(exits_.size());
        for (std::size_t index = 0; index < exits_.size(); ++index)
            places[index] = doorstep(turn(from).position, index, radius_);
        return places;
    })[exit];
}

class Router::Search {
public:
    Search(const Router& router, Vec2 from, const Destination& to, double own_radius)
        : router_(router), from_(from), own_radius_(own_radius), goal_(std::get_if<Vec2>(&to)) {
        const auto* const only = std::get_if<std::size_t>(&to);
        for (std::size_t exit = 0; goal_ == nullptr && exit < router.exits_.size(); ++exit) {
            if (only == nullptr || *only == exit)
                exits_.push_back({exit, router.exits_[exit].bounds()});
        }
    }

    std::optional<Way> run() {
        finish_from(from_, start, 0);
        // Nothing beats a straight line, and the graph may then never be needed.
        if (best_.length <= least_left(from_) + 0.5 * router_.radius_) return best_;

        graph_ = &router_.graph();
        pages_.resize(graph_->number_count() / page_size + 1);
        weight_ =
            router_.walls_.corners().index().size() > most_corners_searched_in_full ? haste : 1;
        for (const std::uint32_t turn : graph_->candidates_from(from_, own_radius_))
            offer(turn, start, length(position_of(turn) - from_));
        while (!queue_.empty() && std::get<0>(queue_.least_key()) < best_.length) {
            const Offer next = queue_.pop();
            if (next.sector != nullptr) {
                look(next.turn, *next.sector);
            } else if (!label(next.turn).settled) {
                settle(next);
            }
        }
        if (best_.length == never) return std::nullopt;
        for (std::uint32_t turn = last_turn_; turn != start; turn = label(turn).before)
            best_.turns.push_back(turn);
        std::ranges::reverse(best_.turns);
        return best_;
    }

private:
    static constexpr std::uint32_t start = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::size_t page_size = 128;

    /// To go to a turn, or to look further out from one that has been reached.
    struct Offer {
        double walked;
        std::uint32_t turn;
        std::uint32_t before;
        const VisibilityGraph::Sector* sector = nullptr;
    };
    struct Label {
        /// By way of another turn. Offers straight from the start have yet to be checked.
        double walked = never;
        std::uint32_t before = start;
        bool settled = false;
    };
    struct Exit {
        std::size_t index;
        Rect bounds;
    };

    Label& label(std::uint32_t turn) {
        std::vector<Label>& page = pages_[turn / page_size];
        if (page.empty()) page.resize(page_size);
        return page[turn % page_size];
    }

    double least_left(Vec2 from, const Exit& exit) const {
        return std::max(0.0, std::sqrt(exit.bounds.distance_squared_to(from)) -
                                 doorstep_distance * router_.radius_);
    }

    double least_left(Vec2 from) const {
        double least = goal_ != nullptr ? length(*goal_ - from) : never;
        for (const Exit& exit : exits_) least = std::min(least, least_left(from, exit));
        return least;
    }

    Vec2 position_of(std::uint32_t turn) const { return graph_->turn(turn).position; }

    void enqueue(double estimate, const Offer& offered) {
        queue_.push({estimate, offered.turn, offered.before}, offered);
    }

    void offer(std::uint32_t next, std::uint32_t before, double walked) {
        enqueue(walked + weight_ * least_left(position_of(next)), {walked, next, before});
    }

    void settle(const Offer& arrival) {
        const Vec2 here = position_of(arrival.turn);
        if (arrival.before == start && !router_.walls_.can_walk({from_, here}, own_radius_)) return;
        label(arrival.turn) = {arrival.walked, arrival.before, true};
        if (goal_ == nullptr || graph_->is_tangent(*goal_, graph_->turn(arrival.turn)))
            finish_from(here, arrival.turn, arrival.walked);
        look(arrival.turn, graph_->nearest_sector(arrival.turn));
    }

    /// What is further off waits in the queue, and is never looked at if it leads the wrong way.
    void look(std::uint32_t turn, const VisibilityGraph::Sector& sector) {
        const double so_far = label(turn).walked;
        const auto& [turns, beyond] = graph_->contents_of(turn, sector);
        for (const std::uint32_t next : turns) {
            const double walked = so_far + length(position_of(next) - position_of(turn));
            if (label(next).settled || walked >= label(next).walked) continue;
            label(next).walked = walked;
            offer(next, turn, walked);
        }
        for (const VisibilityGraph::Sector& further : beyond) {
            const double walked = so_far + further.wedge.distance;
            enqueue(walked + weight_ * (least_left(further.opening) - further.half_width),
                    {walked, turn, turn, &further});
        }
    }

    void finish_from(Vec2 here, std::uint32_t turn, double walked) {
        const auto consider = [&](Vec2 end, std::optional<std::size_t> exit) {
            if (walked + length(end - here) >= best_.length) return;
            best_ = {.end = end, .exit = exit, .length = walked + length(end - here)};
            last_turn_ = turn;
        };
        // From the goal, since the walls round it bar most lines.
        if (goal_ != nullptr && router_.walls_.can_walk({*goal_, here}, own_radius_))
            consider(*goal_, std::nullopt);
        for (const Exit& exit : exits_) {
            if (walked + least_left(here, exit) >= best_.length) continue;
            const auto end = turn == start ? router_.doorstep(here, exit.index, own_radius_)
                                           : router_.doorstep_seen_from(turn, exit.index);
            if (end) consider(*end, exit.index);
        }
    }

    const Router& router_;
    const VisibilityGraph* graph_ = nullptr;
    Vec2 from_;
    double own_radius_;
    const Vec2* goal_;
    std::vector<Exit> exits_;
    double weight_ = 1;
    /// Made as they are needed, since a search sees little of a large plan.
    std::vector<std::vector<Label>> pages_;
    /// By the estimate of the whole way, and then by the turns.
    StableQueue<std::tuple<double, std::uint32_t, std::uint32_t>, Offer> queue_;
    Way best_{.length = never};
    std::uint32_t last_turn_ = start;
};

std::optional<Router::Way> Router::find(Vec2 from, const Destination& to, double own_radius) const {
    if (std::holds_alternative<NearestExit>(to) && exits_.empty()) return std::nullopt;
    return Search(*this, from, to, own_radius).run();
}

}  // namespace throng
