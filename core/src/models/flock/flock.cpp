#include <throng/flock.hpp>

#include "geometry/wkt.hpp"
#include "models/flock/engine.hpp"

namespace throng {

class Flock::Engine : public flock::Engine {
public:
    using flock::Engine::Engine;
};

Flock::Flock(const FlockParameters& parameters, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(parameters, seed)) {}

Flock::Flock(const FlockParameters& parameters, std::span<const Boid> boids, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(parameters, boids, seed)) {}

Flock::Flock(const Flock& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
Flock::Flock(Flock&& other) noexcept = default;
Flock& Flock::operator=(Flock&& other) noexcept = default;
Flock::~Flock() = default;

Flock& Flock::operator=(const Flock& other) {
    if (this != &other) *this = Flock(other);
    return *this;
}

bool Flock::step(const std::stop_token& stop) {
    return engine_->step(stop);
}

void Flock::scatter() {
    engine_->scatter();
}

std::size_t Flock::add(const Boid& boid) {
    return engine_->add(boid);
}

void Flock::remove(std::size_t id) {
    engine_->remove(id);
}

void Flock::add_force(std::size_t id, Vec2 force) {
    engine_->add_force(id, force);
}

void Flock::set_pointer(std::optional<Vec2> pointer) {
    engine_->set_pointer(pointer);
}

void Flock::set_obstacles(std::string_view wkt) {
    Scene scene;
    for (const Geometry& geometry : parse_wkt(wkt)) scene.add(FeatureKind::Obstacle, geometry);
    engine_->set_obstacles(std::move(scene));
}

void Flock::set_parameters(const FlockParameters& parameters) {
    engine_->set_parameters(parameters);
}

const FlockParameters& Flock::parameters() const {
    return engine_->parameters();
}

std::size_t Flock::size() const {
    return engine_->boids().size();
}

std::vector<Boid> Flock::boids() const {
    const flock::Boids& stored = engine_->boids();
    std::vector<Boid> in_order;
    in_order.reserve(stored.size());
    for (const std::uint32_t place : stored.places_by_id()) in_order.push_back(stored[place]);
    return in_order;
}

std::vector<Boid> Flock::predators() const {
    std::vector<Boid> all;
    for (const Vehicle& predator : engine_->predators())
        all.push_back({predator.position(), predator.velocity(), all.size()});
    return all;
}

}  // namespace throng
