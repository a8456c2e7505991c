#include "walking/population.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/wkt.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "walking/parameters.hpp"
#include "walking/placement.hpp"

#include <cmath>
#include <numbers>

namespace throng::walking {
namespace {

/// Metres. Across this, the floats that find neighbours still tell centimetres apart.
constexpr double widest_scene = 100'000;

/// Where the walkers come from that `count` asks for.
enum class Counted : std::uint8_t { Nowhere, Floor, Ring };

bool brings_walkers(const Start& start, const Scene& scene) {
    return start.agents || !scene.all(FeatureKind::Group).empty() ||
           !scene.all(FeatureKind::Source).empty();
}

/// With no room, or one that goes round the origin, as the track of `single_file` does.
bool can_be_circled(const Scene& scene) {
    const auto rooms = scene.all(FeatureKind::Room);
    return rooms.empty() || std::ranges::any_of(rooms, [](const Feature& room) {
               const std::vector<Polyline>& rings = room.geometry.rings;
               return rings.size() == 2 && Geometry{{rings.back()}}.contains({});
           });
}

Counted where_counted(const Start& start, const Scene& scene, Layout layout) {
    if (brings_walkers(start, scene)) return Counted::Nowhere;
    if (layout == Layout::SingleFile && can_be_circled(scene)) return Counted::Ring;
    if (!scene.all(FeatureKind::Room).empty()) return Counted::Floor;
    return layout == Layout::Ring ? Counted::Ring : Counted::Nowhere;
}

/// `home` is the start area, if they are not counted by the parameter.
[[noreturn]] void refuse_count(int count, const std::string& fit, double radius,
                               const std::string& where, const Feature* home = nullptr) {
    throw InputError(
        Cause::Conflict,
        "count = " + std::to_string(count) + ": only " + fit + " walkers of radius " +
            exact(radius) + " fit " + where,
        {.part = home != nullptr ? Place::Part::Scene : Place::Part::Parameters, .key = "count"});
}

[[noreturn]] void refuse_scene(Cause cause, const std::string& problem) {
    throw InputError(cause, problem, {.part = Place::Part::Scene});
}

void fill(Engine& engine, const AreaSampler& areas, int count, const Feature* home) {
    const double radius = engine.parameters().radius;
    const std::string where = home != nullptr ? "in " + name_of(home->id) : "on this floor";
    // Discs dropped at random soon cover 0.4 of the ground. On a large floor, more takes minutes.
    const double bodies = areas.area() / (std::numbers::pi * radius * radius);
    const double thousands = std::floor(0.4 * bodies / 1000);
    if (thousands >= 10 && count > 1000 * thousands)
        refuse_count(count, "about " + grouped(1000 * std::llround(thousands)), radius, where,
                     home);
    engine.reserve(engine.walkers().size() +
                   std::min(count, static_cast<int>(std::min(bodies, 2e6))));
    const int placed = engine.scatter(areas, count, home);
    if (placed < count) refuse_count(count, grouped(placed), radius, where, home);
}

void form_ring(Engine& engine, const Arrangement& parameters) {
    const double radius = engine.parameters().radius;
    const double sine = radius / parameters.ring_radius;
    const double most =
        sine < 1 ? std::floor(0.5 / turns_of({std::sqrt(1 - sine * sine), sine}) + 1e-9) : 1;
    if (parameters.count > most) {
        refuse_count(parameters.count, grouped(std::llround(most)), radius,
                     "on a ring of radius " + exact(parameters.ring_radius));
    }
    const auto beside_walls = [&](Vec2 place) {
        return engine.prepared().walls().nearest_room(place, radius).value_or(place);
    };
    engine.reserve(parameters.count);
    for (int index = 0; index < parameters.count; ++index) {
        const Vec2 place =
            direction_at(static_cast<double>(index) / parameters.count) * parameters.ring_radius;
        engine.add({.position = beside_walls(place), .goal = beside_walls(-place)});
    }
    if (parameters.layout == Layout::SingleFile) engine.circle({});
}

void add_listed(Engine& engine, const ListedAgents& listed) {
    engine.reserve(listed.size());
    for (const ListedAgent& agent : listed) {
        try {
            engine.add({.position = given<Vec2>(agent[Position]).value_or(Vec2{}),
                        .velocity = given<Vec2>(agent[Velocity]).value_or(Vec2{}),
                        .goal = given<Vec2>(agent[Goal]),
                        .preferred_velocity = given<Vec2>(agent[PreferredVelocity]),
                        .radius = given<double>(agent[Radius]),
                        .max_speed = given<double>(agent[MaxSpeed]),
                        .delay = given<double>(agent[Delay]).value_or(0),
                        .group = static_cast<int>(given<double>(agent[Group]).value_or(0))});
        } catch (const InputError& error) {
            throw error.of_agent(engine.admitted(), "walker");
        }
    }
}

void check_traffic(const Engine& engine) {
    const Walls& walls = engine.prepared().walls();
    for (const Feature& feature : engine.prepared().scene().features()) {
        const auto require_free = [&](const std::string& what, Vec2 point) {
            if (!walls.is_free(point))
                refuse_scene(Cause::Conflict, what + " of " + name_of(feature.id) + ", at " +
                                                  place_in_words(point) +
                                                  ", is inside a wall or off the floor");
        };
        if (const auto goal = feature.traffic.goal) require_free("the goal", *goal);
        for (const Vec2 point : feature.traffic.via) require_free("a waypoint", point);
        if (feature.id.kind != FeatureKind::Source) continue;
        Random random(0, Purpose("crowd source check"), 0);
        const AreaSampler area({&feature.geometry, 1});
        if (!Placer(area, walls, {}, engine.parameters().radius, 0).place(random, 100))
            refuse_scene(Cause::Conflict,
                         name_of(feature.id) + " has no room for a walker between the walls");
    }
}

void check_total(const Engine& engine) {
    std::int64_t total = engine.admitted();
    for (const Feature& area : engine.prepared().scene().all(FeatureKind::Group))
        total += area.traffic.count;
    if (total > limits::agents) {
        refuse_scene(Cause::OverLimit, "count: the start areas and the list come to " +
                                           grouped(total) + " walkers, and the limit is " +
                                           grouped(limits::agents));
    }
}

void check_span(const Engine& engine) {
    std::optional<Rect> all = engine.prepared().scene().bounds();
    for (const WalkerState& walker : engine.walkers())
        all = all.value_or(Rect::at(walker.position)).including(walker.position);
    const Vec2 size = all.value_or(Rect{}).size();
    if (std::max(size.x, size.y) <= widest_scene) return;
    refuse_scene(Cause::OverLimit,
                 "the scene and its walkers are " + rounded(std::max(size.x, size.y) / 1000) +
                     " km across, and the limit is " + rounded(widest_scene / 1000) +
                     " km; coordinates are in metres");
}

/// With the listed walkers alone.
Engine begin(const Start& start, std::shared_ptr<const Gait> gait) {
    Scene scene = *scene_of(start);
    std::vector<Feature> tied;
    std::ranges::copy_if(scene.features(), std::back_inserter(tied), &Feature::is_tied);
    for (const Feature& feature : tied)
        scene.apply({EditScene::Verb::Redraw, as_tied(feature, start)});
    Engine engine(std::move(gait), std::move(scene), start.seed);
    if (start.agents) add_listed(engine, *start.agents);
    check_total(engine);
    check_span(engine);
    check_traffic(engine);
    return engine;
}

void add_the_rest(Engine& engine, const Start& start) {
    for (const Feature& area : engine.prepared().scene().all(FeatureKind::Group))
        fill(engine, AreaSampler({&area.geometry, 1}), area.traffic.count, &area);
    add_counted(engine, start);
}

/// Whether so many bodies would cover well under the 0.4 of the open ground that always takes them.
bool has_plain_room(const Engine& engine, const AreaSampler& areas, double bodies) {
    constexpr int darts = 4000;
    const double radius = engine.parameters().radius;
    Random random(0, Purpose("crowd room check"), 0);
    double hits = 0;
    for (int dart = 0; dart < darts; ++dart) {
        const auto point = areas.dart(random);
        hits += point && engine.prepared().walls().has_room(*point, 1.01 * radius) ? 1 : 0;
    }
    const double open = areas.area_thrown_at() * (hits - 2 * std::sqrt(hits)) / darts;
    return bodies * std::numbers::pi * radius * radius < 0.38 * open;
}

}  // namespace

Feature as_tied(Feature feature, const Start& start) {
    if (!feature.is_tied) return feature;
    const double value = value_of(start, tie_of(feature.id.kind));
    if (feature.id.kind == FeatureKind::Group) feature.traffic.count = static_cast<int>(value);
    if (feature.id.kind == FeatureKind::Source) feature.traffic.rate = value;
    if (feature.id.kind == FeatureKind::Exit)
        feature.geometry = with_width(feature.geometry, value);
    return feature;
}

Engine populate(const Start& start, std::shared_ptr<const Gait> gait) {
    Engine engine = begin(start, std::move(gait));
    add_the_rest(engine, start);
    return engine;
}

void check_population(const Start& start, std::shared_ptr<const Gait> gait) {
    constexpr double placed_at_once = 5000;
    Engine engine = begin(start, std::move(gait));
    const Arrangement arrangement = Arrangement::of(start);
    const auto areas = engine.prepared().scene().all(FeatureKind::Group);
    const bool is_on_floor =
        where_counted(start, engine.prepared().scene(), arrangement.layout) == Counted::Floor;
    double total = is_on_floor ? arrangement.count : 0;
    for (const Feature& area : areas) total += area.traffic.count;

    const auto fits = [&](const Feature& area) {
        const Rect box = area.geometry.bounds();
        // Any that reach into it might all be in it.
        double bodies = 0;
        for (const WalkerState& listed : engine.walkers()) {
            if (box.grown(listed.radius).contains(listed.position))
                bodies += std::pow(std::max(1.0, listed.radius / engine.parameters().radius), 2);
        }
        for (const Feature& other : areas)
            bodies += other.geometry.bounds().meets(box.grown(-1e-6)) ? other.traffic.count : 0;
        return has_plain_room(engine, AreaSampler({&area.geometry, 1}), bodies);
    };
    const bool is_plain = total > placed_at_once &&
                          (is_on_floor ? has_plain_room(engine, engine.prepared().ground(), total)
                                       : std::ranges::all_of(areas, fits));
    if (!is_plain) add_the_rest(engine, start);
}

void add_counted(Engine& engine, const Start& start) {
    const Arrangement parameters = Arrangement::of(start);
    if (parameters.count == 0) return;
    const Counted counted = where_counted(start, engine.prepared().scene(), parameters.layout);
    if (counted == Counted::Floor)
        fill(engine, engine.prepared().ground(), parameters.count, nullptr);
    if (counted == Counted::Ring) form_ring(engine, parameters);
}

std::optional<std::string> why_layout_ignores(const Start& start, SettingId parameter) {
    const Setting& setting = start.model->parameters[parameter];
    if (setting.effect != Effect::Placement) return std::nullopt;
    const Layout layout = Arrangement::of(start).layout;
    const auto scene = scene_of(start);
    const Counted counted = where_counted(start, *scene, layout);
    const bool laid_out = !start.scene;
    const bool streams = layout == Layout::Corridor || layout == Layout::FourStreams ||
                         layout == Layout::HeldCorridor;
    const bool has_door =
        layout == Layout::Door || layout == Layout::Neck || layout == Layout::HeldCorridor;
    const bool matters =
        (setting.key == "layout" &&
         (laid_out || (!brings_walkers(start, *scene) && can_be_circled(*scene)))) ||
        (setting.key == "count" && (counted != Counted::Nowhere || (laid_out && !streams))) ||
        (setting.key == "ring_radius" && counted == Counted::Ring) ||
        (setting.key == "door_width" && laid_out && has_door) ||
        (setting.key == "rate" && laid_out && streams);
    if (matters) return std::nullopt;
    if (laid_out) return "this layout does not use it";
    std::string reason = "the experiment has a scene of its own";
    for (const FeatureKindSpec& spec : feature_kinds) {
        const auto all = scene->all(spec.kind);
        if (tie_of(spec.kind) != setting.key || all.empty()) continue;
        if (std::ranges::any_of(all, &Feature::is_tied)) return std::nullopt;
        reason += ", with no " + lower_case(spec.label) + " tied to it";
    }
    return reason;
}

void use_floor_plan(Start& start, double area) {
    start.parameters[index_of("layout", start.model->parameters)] =
        static_cast<double>(Layout::Empty);
    // No more than one to a square metre, so that a small plan runs too.
    double& count = start.parameters[index_of(count_key, start.model->parameters)];
    count = std::min(count, std::max(std::floor(area), 1.0));
}

}  // namespace throng::walking
