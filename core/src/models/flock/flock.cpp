#include <throng/flock.hpp>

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

void Flock::set_pointer(std::optional<Vec2> pointer) {
    engine_->set_pointer(pointer);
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
    std::vector<Boid> by_id(stored.size());
    for (std::uint32_t place = 0; place < stored.size(); ++place) {
        by_id[stored.ids[place]] = {stored.positions[place], stored.velocities[place]};
    }
    return by_id;
}

}  // namespace throng
