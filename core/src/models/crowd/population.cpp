#include "models/crowd/population.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/wkt.hpp"
#include "models/crowd/placement.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <cmath>
#include <numbers>

namespace throng::crowd {
namespace {

/// Metres. Across this, the floats that find neighbours still tell centimetres apart.
constexpr double widest_scene = 100'000;

/// Where the walkers come from that `count` asks for.
enum class Counted : std::uint8_t { Nowhere, Floor, Ring };

Counted where_counted(const Start& start, const Scene& scene, Layout layout) {
    if (start.agents || !scene.all(FeatureKind::Group).empty() ||
        !scene.all(FeatureKind::Source).empty())
        return Counted::Nowhere;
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

void form_ring(Engine& engine, const Parameters& parameters) {
    const double sine = parameters.radius / parameters.ring_radius;
    const double most =
        sine < 1 ? std::floor(0.5 / turns_of({std::sqrt(1 - sine * sine), sine}) + 1e-9) : 1;
    if (parameters.count > most) {
        refuse_count(parameters.count, grouped(std::llround(most)), parameters.radius,
                     "on a ring of radius " + exact(parameters.ring_radius));
    }
    const auto beside_walls = [&](Vec2 place) {
        return engine.prepared().walls().nearest_room(place, parameters.radius).value_or(place);
    };
    engine.reserve(parameters.count);
    for (int index = 0; index < parameters.count; ++index) {
        const Vec2 place =
            direction_at(static_cast<double>(index) / parameters.count) * parameters.ring_radius;
        engine.add({.position = beside_walls(place), .goal = beside_walls(-place)});
    }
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
                        .group = static_cast<int>(given<double>(agent[Group]).value_or(0))});
        } catch (const InputError& error) {
            throw error.of_agent(engine.admitted(), "walker");
        }
    }
}

void check_traffic(const Engine& engine) {
    const Walls& walls = engine.prepared().walls();
    for (const Feature& feature : engine.prepared().scene().features()) {
        const auto goal = feature.traffic.goal;
        if (goal && !walls.is_free(*goal)) {
            refuse_scene(Cause::Conflict, "the goal of " + name_of(feature.id) + ", at " +
                                              place_in_words(*goal) +
                                              ", is inside a wall or off the floor");
        }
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
        all = all.value_or(Rect{walker.position, walker.position}).including(walker.position);
    const Vec2 size = all.value_or(Rect{}).size();
    if (std::max(size.x, size.y) <= widest_scene) return;
    refuse_scene(Cause::OverLimit,
                 "the scene and its walkers are " + rounded(std::max(size.x, size.y) / 1000) +
                     " km across, and the limit is " + rounded(widest_scene / 1000) +
                     " km; coordinates are in metres");
}

}  // namespace

Engine populate(const Start& start) {
    const Parameters parameters = parameter_table().read(start.parameters);
    Engine engine(parameters, *scene_of(start), start.seed);
    const Scene& scene = engine.prepared().scene();
    if (start.agents) add_listed(engine, *start.agents);
    check_total(engine);
    check_span(engine);
    check_traffic(engine);
    for (const Feature& area : scene.all(FeatureKind::Group))
        fill(engine, AreaSampler({&area.geometry, 1}), area.traffic.count, &area);
    add_counted(engine, start);
    return engine;
}

void add_counted(Engine& engine, const Start& start) {
    const Parameters parameters = parameter_table().read(start.parameters);
    if (parameters.count == 0) return;
    const Counted counted = where_counted(start, engine.prepared().scene(), parameters.layout);
    if (counted == Counted::Floor)
        fill(engine, engine.prepared().ground(), parameters.count, nullptr);
    if (counted == Counted::Ring) form_ring(engine, parameters);
}

std::optional<std::string> why_layout_ignores(const Start& start, SettingId parameter) {
    const Setting& setting = start.model->parameters[parameter];
    if (setting.effect != Effect::Placement) return std::nullopt;
    const Layout layout = parameter_table().read(start.parameters).layout;
    const Counted counted = where_counted(start, *scene_of(start), layout);
    const bool laid_out = !start.scene;
    const bool streams = layout == Layout::Corridor || layout == Layout::FourStreams;
    const bool matters =
        (setting.key == "layout" && laid_out) ||
        (setting.key == "count" && (counted != Counted::Nowhere || (laid_out && !streams))) ||
        (setting.key == "ring_radius" && counted == Counted::Ring) ||
        (setting.key == "door_width" && laid_out && layout == Layout::Door) ||
        (setting.key == "rate" && laid_out && streams);
    if (matters) return std::nullopt;
    return laid_out ? "this layout does not use it" : "the experiment has a scene of its own";
}

void use_floor_plan(Start& start, double area) {
    Parameters parameters = parameter_table().read(start.parameters);
    parameters.layout = Layout::Empty;
    // No more than one to a square metre, so that a small plan runs too.
    parameters.count = static_cast<int>(std::clamp<double>(std::floor(area), 1, parameters.count));
    start.parameters = parameter_table().values_of(parameters);
}

}  // namespace throng::crowd
