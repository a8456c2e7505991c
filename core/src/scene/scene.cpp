#include "scene/scene.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/polygons.hpp"
#include "text/numbers.hpp"
#include "text/require.hpp"

#include <algorithm>

namespace throng {

std::string name_of(FeatureId id) {
    std::string name(spec_of(id.kind).label);
    name.front() = static_cast<char>(name.front() - 'A' + 'a');
    return name + ' ' + std::to_string(id.number);
}

std::span<const Feature> Scene::all(FeatureKind kind) const {
    return std::ranges::equal_range(features_, kind, {},
                                    [](const Feature& feature) { return feature.id.kind; });
}

std::vector<Geometry> Scene::geometries(FeatureKind kind) const {
    std::vector<Geometry> found;
    for (const Feature& feature : all(kind)) found.push_back(feature.geometry);
    return found;
}

const Feature* Scene::find(FeatureId id) const {
    const auto found = std::ranges::lower_bound(features_, id, {}, &Feature::id);
    return found != features_.end() && found->id == id ? &*found : nullptr;
}

FeatureId Scene::next_id(FeatureKind kind) const {
    return {kind, next_numbers_[static_cast<std::size_t>(kind)]};
}

std::optional<Rect> Scene::bounds() const {
    std::optional<Rect> whole;
    for (const Feature& feature : features_) {
        whole = whole.value_or(feature.geometry.bounds()).including(feature.geometry.bounds());
        if (feature.traffic.goal) whole = whole->including(*feature.traffic.goal);
    }
    return whole;
}

Walls Scene::walls() const {
    return {geometries(FeatureKind::Room), geometries(FeatureKind::Obstacle)};
}

void Scene::check(const Feature& feature, const Feature* old) const {
    const FeatureKindSpec& spec = spec_of(feature.id.kind);
    const Traffic& traffic = feature.traffic;
    if (feature.geometry.closed ? !spec.may_be_polygon : !spec.may_be_line) {
        throw InputError(Cause::BadValue, name_of(feature.id) + " must be a " +
                                              (spec.may_be_line ? "LINESTRING" : "POLYGON"));
    }
    if (old == nullptr && all(spec.kind).size() >= spec.most) {
        throw InputError(Cause::OverLimit, "the limit is " +
                                               grouped(static_cast<std::int64_t>(spec.most)) + " " +
                                               std::string(spec.list_key));
    }
    const std::size_t others = vertices_ - (old != nullptr ? old->geometry.vertex_count() : 0);
    if (others + feature.geometry.vertex_count() > limits::wall_vertices)
        throw InputError(Cause::OverLimit, "the limit for a scene is " +
                                               grouped(limits::wall_vertices) + " vertices");
    for (const Vec2 corner : {feature.geometry.bounds().low, feature.geometry.bounds().high})
        require_point("a corner", corner, limits::coordinate);
    if (traffic.goal && traffic.exit)
        throw InputError(Cause::BadValue,
                         name_of(feature.id) + " may have a goal or an exit, but not both");
    if (traffic.exit && find({FeatureKind::Exit, *traffic.exit}) == nullptr) {
        throw InputError(Cause::Unknown,
                         name_of(feature.id) + " leads to exit " + std::to_string(*traffic.exit) +
                             ", and there is none with that number; they count from 0");
    }
}

void Scene::add(FeatureKind kind, Geometry geometry, const Traffic& traffic) {
    Feature feature{next_id(kind), std::move(geometry), traffic};
    check(feature, nullptr);
    vertices_ += feature.geometry.vertex_count();
    const auto place = std::ranges::upper_bound(features_, feature.id, {}, &Feature::id);
    features_.insert(place, std::move(feature));
    ++next_numbers_[static_cast<std::size_t>(kind)];
}

void Scene::apply(const EditScene& edit) {
    const Feature& feature = edit.feature;
    if (edit.verb != EditScene::Verb::Erase) {
        if (const auto flaw = flaw_of(feature.geometry)) throw InputError(Cause::BadValue, *flaw);
    }
    if (edit.verb == EditScene::Verb::Draw) {
        add(feature.id.kind, feature.geometry, feature.traffic);
        return;
    }
    const auto old = std::ranges::lower_bound(features_, feature.id, {}, &Feature::id);
    if (old == features_.end() || old->id != feature.id)
        throw InputError(Cause::Unknown, "there is no " + name_of(feature.id) + " by then");
    if (edit.verb == EditScene::Verb::Redraw) {
        check(feature, &*old);
        vertices_ = vertices_ - old->geometry.vertex_count() + feature.geometry.vertex_count();
        *old = feature;
        return;
    }
    vertices_ -= old->geometry.vertex_count();
    features_.erase(old);
    if (feature.id.kind != FeatureKind::Exit) return;
    for (Feature& other : features_) {
        if (other.traffic.exit == feature.id.number) other.traffic.exit.reset();
    }
}

void Scene::apply(const EditScene& edit, Walls& walls, Walls::Changes& changes) {
    const auto& [id, geometry, traffic] = edit.feature;
    const Feature* const old = edit.verb != EditScene::Verb::Draw ? find(id) : nullptr;
    const std::optional<Geometry> gone =
        old != nullptr ? std::optional(old->geometry) : std::nullopt;
    const bool comes = edit.verb != EditScene::Verb::Erase;
    apply(edit);
    if (comes && gone == geometry) return;
    if (id.kind == FeatureKind::Obstacle) {
        if (gone) walls.erase_obstacle(*gone, changes);
        if (comes) walls.add_obstacle(geometry, changes);
    } else if (id.kind == FeatureKind::Room) {
        // In this order, or a lone room that is moved would open the whole plane for a moment.
        if (comes) walls.add_room(geometry, changes);
        if (gone) walls.erase_room(*gone, changes);
    }
}

Scene Scene::renumbered() const {
    Scene scene;
    for (const Feature& feature : features_) {
        Traffic traffic = feature.traffic;
        if (traffic.exit)
            traffic.exit = static_cast<std::uint32_t>(place_of({FeatureKind::Exit, *traffic.exit}));
        scene.add(feature.id.kind, feature.geometry, traffic);
    }
    return scene;
}

}  // namespace throng
