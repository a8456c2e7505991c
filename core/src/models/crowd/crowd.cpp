#include <throng/crowd.hpp>

#include "base/input_error.hpp"
#include "geometry/wkt.hpp"
#include "models/crowd/engine.hpp"
#include "text/require.hpp"

namespace throng {
namespace {

Scene plan_as_scene(const FloorPlan& plan) {
    Scene scene;
    for (const auto& [kind, text] : {std::pair{FeatureKind::Room, &plan.walkable},
                                     {FeatureKind::Obstacle, &plan.obstacles},
                                     {FeatureKind::Exit, &plan.exits}}) {
        try {
            for (Geometry& geometry : parse_wkt(*text)) scene.add(kind, std::move(geometry));
        } catch (const InputError& error) {
            throw error.after(std::string(spec_of(kind).list_key) + ": ");
        }
    }
    return scene;
}

}  // namespace

class Crowd::Engine : public crowd::Engine {
public:
    using crowd::Engine::Engine;
};

Crowd::Crowd(const CrowdParameters& parameters, const FloorPlan& plan, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(parameters, plan_as_scene(plan), seed)) {}

Crowd::Crowd(const Crowd& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Crowd& Crowd::operator=(const Crowd& other) {
    if (this != &other) *this = Crowd(other);
    return *this;
}

bool Crowd::step(const std::stop_token& stop) {
    return engine_->step(stop);
}

bool Crowd::step(const Navigator& navigator, const std::stop_token& stop) {
    if (!navigator) return step(stop);
    // It is shown a copy, and its answers are kept by id, so it may edit the crowd as it goes.
    std::vector<crowd::Preference> preferences;
    for (const Walker& walker : walkers()) {
        const auto preference = navigator(walker);
        if (!preference) continue;
        require_point("preferred velocity", *preference, crowd::speeds.high);
        preferences.push_back({walker.id, *preference});
    }
    return engine_->step(stop, preferences);
}

std::size_t Crowd::add(const Walker& walker) {
    return engine_->add(walker);
}

void Crowd::remove(std::size_t id) {
    engine_->remove(id);
}

void Crowd::set_goal(std::size_t id, Vec2 goal) {
    engine_->set_goal(id, goal);
}

void Crowd::set_parameters(const CrowdParameters& parameters) {
    engine_->set_parameters(parameters);
}

const CrowdParameters& Crowd::parameters() const {
    return engine_->parameters();
}

std::size_t Crowd::size() const {
    return engine_->walkers().size();
}

std::vector<Walker> Crowd::walkers() const {
    std::vector<Walker> all;
    all.reserve(size());
    for (const std::uint32_t place : engine_->places_by_id())
        all.push_back(engine_->describe(engine_->walkers()[place]));
    return all;
}

}  // namespace throng
