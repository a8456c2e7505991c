#include "scene/scene.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/polygons.hpp"
#include "math/trig.hpp"
#include "text/numbers.hpp"
#include "text/require.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

/// The way that an exit runs, and how far along that its corners lie.
struct Span {
    Vec2 way;
    Range along;
};

Span span_of(const Geometry& exit) {
    const Polyline& corners = exit.rings.front();
    Vec2 longest;
    exit.for_each_edge([&](Segment edge) {
        if (edge.length() > length(longest) + 1e-9) longest = edge.along();
    });
    Span span{unit(longest)};
    for (const Vec2 corner : corners) {
        const double along = dot(corner - corners.front(), span.way);
        span.along = span.along.including({along, along});
    }
    return span;
}

}  // namespace

double width_of(const Geometry& exit) {
    const Range along = span_of(exit).along;
    return exit.closed ? along.high - along.low : exit.perimeter();
}

Geometry with_width(Geometry exit, double width) {
    const auto [way, along] = span_of(exit);
    const Vec2 middle = exit.rings.front().front() + way * ((along.low + along.high) / 2);
    const double growth = width / width_of(exit) - 1;
    if (std::abs(growth) < 1e-9) return exit;
    for (Polyline& ring : exit.rings) {
        for (Vec2& point : ring)
            point += (exit.closed ? way * dot(point - middle, way) : point - middle) * growth;
    }
    return exit;
}

std::string name_of(FeatureId id) {
    return lower_case(spec_of(id.kind).label) + ' ' + std::to_string(id.number);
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
    if (traffic.via.size() > Traffic::most_waypoints)
        throw InputError(Cause::OverLimit,
                         "the limit is " + std::to_string(Traffic::most_waypoints) + " waypoints");
    if (traffic.delay.low > traffic.delay.high)
        throw InputError(Cause::BadValue, "the delay of " + name_of(feature.id) +
                                              " must have its shorter end first");
    if (traffic.goal && traffic.exit)
        throw InputError(Cause::BadValue,
                         name_of(feature.id) + " may have a goal or an exit, but not both");
    if (traffic.exit && find({FeatureKind::Exit, *traffic.exit}) == nullptr) {
        throw InputError(Cause::Unknown,
                         name_of(feature.id) + " leads to exit " + std::to_string(*traffic.exit) +
                             ", and there is none with that number; they count from 0");
    }
}

void Scene::add(Feature feature) {
    const FeatureKind kind = feature.id.kind;
    feature.id = next_id(kind);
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
        add(feature);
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
    const FeatureId id = edit.feature.id;
    const Geometry& geometry = edit.feature.geometry;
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
    for (Feature feature : features_) {
        Traffic& traffic = feature.traffic;
        if (traffic.exit)
            traffic.exit = static_cast<std::uint32_t>(place_of({FeatureKind::Exit, *traffic.exit}));
        scene.add(std::move(feature));
    }
    return scene;
}

}  // namespace throng
