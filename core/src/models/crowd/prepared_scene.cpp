#include "models/crowd/prepared_scene.hpp"

#include "base/copy_on_write.hpp"

#include <cmath>

namespace throng::crowd {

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
    exits_ = scene_->geometries(FeatureKind::Exit);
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
    for (auto& [radius, router] : cache_->routers) router.update(own, exits_);
    std::ranges::copy(own.closed, std::back_inserter(changes.closed));
    std::ranges::copy(own.opened, std::back_inserter(changes.opened));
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
    return cache_->routers.try_emplace(rounded_up, walls_, exits_, rounded_up).first->second;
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
    walker.group = static_cast<std::uint16_t>(traffic.group);
    walker.objective = Objective::Undecided;
    if (traffic.goal) {
        walker.objective = Objective::Goal;
        walker.goal = standing_room(*traffic.goal, walker.radius);
    } else if (traffic.exit) {
        walker.objective = Objective::Exit;
        walker.exit =
            static_cast<std::uint16_t>(scene_->place_of({FeatureKind::Exit, *traffic.exit}));
    }
}

std::optional<Vec2> PreparedScene::goal_of(const WalkerState& walker) const {
    const bool has_goal = walker.objective == Objective::Goal ||
                          (walker.objective == Objective::NearestExit && exits_.empty());
    return has_goal ? std::optional(walker.goal) : std::nullopt;
}

bool PreparedScene::is_at_its_exit(const WalkerState& walker) const {
    // One with a goal of its own walks past exits, unless that is where the goal is.
    const Vec2 position = walker.position;
    bool reached = false;
    exit_index_.for_each_meeting(
        Rect{position, position}.grown(exit_reach * walker.radius), [&](std::uint32_t exit) {
            if (walker.objective == Objective::Exit && walker.exit != exit) return;
            if (walker.objective == Objective::Goal &&
                !has_reached(exits_[exit], walker.goal, walker.radius, walls_))
                return;
            reached = reached || has_reached(exits_[exit], position, walker.radius, walls_);
        });
    return reached;
}

}  // namespace throng::crowd
