#include "walking/prepared_scene.hpp"

#include "base/copy_on_write.hpp"
#include "base/input_error.hpp"
#include "scene/floor.hpp"

#include <algorithm>
#include <cmath>

namespace throng::walking {

namespace {

std::vector<Geometry> ground_of(const Scene& scene) {
    if (scene.all(FeatureKind::Room).empty())
        return {Geometry::rectangle(scene.bounds().value_or(Rect{}))};
    return scene.geometries(FeatureKind::Room);
}

}  // namespace

PreparedScene::PreparedScene(Scene scene)
    : scene_(std::make_shared<Scene>(std::move(scene))), walls_(scene_->walls()) {
    find_exits();
}

void PreparedScene::find_exits() {
    exits_.clear();
    exit_numbers_.clear();
    has_exits_ = !scene_->all(FeatureKind::Exit).empty();
    for (const Feature& exit : scene_->all(FeatureKind::Exit)) {
        if (exit.is_shut) continue;
        exits_.push_back(exit.geometry);
        exit_numbers_.push_back(exit.id.number);
    }
    std::vector<Rect> boxes(exits_.size());
    std::ranges::transform(exits_, boxes.begin(), &Geometry::bounds);
    exit_index_ = BoxIndex(boxes);
}

void PreparedScene::apply(const EditScene& edit, Walls::Changes& changes) {
    Walls::Changes own;
    unshared(scene_).apply(edit, walls_, own);
    const FeatureKind kind = edit.feature.id.kind;
    if (kind == FeatureKind::Exit) find_exits();
    if (kind == FeatureKind::Room || scene_->all(FeatureKind::Room).empty()) cache_->ground.reset();
    cache_->floor.reset();
    if (barriers_) set_pillars(pillars_);
    for (auto& [radius, router] : cache_->routers) router.update(own, exits_);
    std::ranges::copy(own.closed, std::back_inserter(changes.closed));
    std::ranges::copy(own.opened, std::back_inserter(changes.opened));
}

void PreparedScene::set_pillars(std::vector<Geometry> pillars) {
    pillars_ = std::move(pillars);
    cache_->routers.clear();
    barriers_.reset();
    if (pillars_.empty()) return;
    std::vector<Geometry> solids = scene_->geometries(FeatureKind::Obstacle);
    solids.insert(solids.end(), pillars_.begin(), pillars_.end());
    barriers_.emplace(scene_->geometries(FeatureKind::Room), solids);
}

std::optional<std::size_t> PreparedScene::place_of_exit(std::uint32_t number) const {
    const auto found = std::ranges::lower_bound(exit_numbers_, number);
    if (found == exit_numbers_.end() || *found != number) return std::nullopt;
    return found - exit_numbers_.begin();
}

bool PreparedScene::is_fed() const {
    return std::ranges::any_of(scene_->all(FeatureKind::Source),
                               [](const Feature& source) { return source.traffic.rate > 0; });
}

std::span<const Geometry> PreparedScene::floor() const {
    const std::scoped_lock lock(cache_->mutex);
    if (cache_->floor) return *cache_->floor;
    try {
        return cache_->floor.emplace(floor_of(*scene_));
    } catch (const InputError&) {
        return cache_->floor.emplace();
    }
}

const AreaSampler& PreparedScene::ground() const {
    const std::scoped_lock lock(cache_->mutex);
    return cache_->ground ? *cache_->ground : cache_->ground.emplace(ground_of(*scene_));
}

const Router& PreparedScene::router(double radius) const {
    double steps = 1000;
    while (radius * steps >= 100) steps /= 10;
    const double rounded_up = std::max(radius, std::ceil(radius * steps - 1e-9) / steps);
    const std::scoped_lock lock(cache_->mutex);
    return cache_->routers.try_emplace(rounded_up, barriers(), exits_, rounded_up).first->second;
}

Vec2 PreparedScene::standing_room(Vec2 goal, double radius) const {
    const auto room = walls_.nearest_room(goal, radius);
    if (!room || !walls_.is_free(goal)) return room.value_or(goal);
    // A goal in a gap that is too narrow stays there, and its walker is reported as stranded.
    const Segment shift{goal + (*room - goal) * 0.01, *room};
    const bool stays = shift.length() > 3 * radius || !walls_.is_clear(shift, 0);
    return stays ? goal : *room;
}

void PreparedScene::brief(WalkerState& walker, const Traffic& traffic) const {
    if (!walker.has_own_group) walker.group = static_cast<std::uint16_t>(traffic.group);
    walker.objective = Objective::Undecided;
    if (traffic.goal) {
        walker.objective = Objective::Goal;
        walker.goal = standing_room(*traffic.goal, walker.radius);
    } else if (const auto place = traffic.exit ? place_of_exit(*traffic.exit) : std::nullopt) {
        walker.objective = Objective::Exit;
        walker.exit = static_cast<std::uint16_t>(*place);
    }
}

std::optional<Vec2> PreparedScene::goal_of(const WalkerState& walker) const {
    const bool has_goal = walker.objective == Objective::Goal ||
                          (walker.objective == Objective::NearestExit && !has_exits_);
    return has_goal ? std::optional(walker.goal) : std::nullopt;
}

std::optional<Vec2> PreparedScene::target_of(const WalkerState& walker) const {
    if (walker.waypoints_left == 0) return goal_of(walker);
    const Polyline& via = scene_->find(walker.home)->traffic.via;
    return via[via.size() - walker.waypoints_left];
}

std::optional<std::size_t> PreparedScene::exit_reached(const WalkerState& walker) const {
    if (walker.waypoints_left > 0 || walker.delay > 0) return std::nullopt;
    // One with a goal of its own walks past exits, unless that is where the goal is.
    const Vec2 position = walker.position;
    std::optional<std::size_t> reached;
    exit_index_.for_each_meeting(
        Rect::at(position).grown(exit_reach * walker.radius), [&](std::uint32_t exit) {
            if (walker.objective == Objective::Exit && walker.exit != exit) return;
            if (walker.objective == Objective::Goal &&
                !has_reached(exits_[exit], walker.goal, walker.radius, walls_))
                return;
            if (exit < reached.value_or(exits_.size()) &&
                has_reached(exits_[exit], position, walker.radius, walls_))
                reached = exit;
        });
    return reached;
}

}  // namespace throng::walking
