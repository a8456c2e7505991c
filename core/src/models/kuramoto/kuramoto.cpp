#include <throng/kuramoto.hpp>

#include "models/kuramoto/engine.hpp"

namespace throng {

class Kuramoto::Engine : public kuramoto::Engine {
public:
    using kuramoto::Engine::Engine;
};

Kuramoto::Kuramoto(const KuramotoParameters& parameters, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(parameters, std::nullopt, std::span<const Edge>(), seed)) {}

Kuramoto::Kuramoto(const KuramotoParameters& parameters, std::span<const Oscillator> oscillators,
                   std::span<const Edge> edges, std::uint64_t seed)
    : engine_(std::make_unique<Engine>(parameters, oscillators, edges, seed)) {}

Kuramoto::Kuramoto(const Kuramoto& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
Kuramoto::Kuramoto(Kuramoto&& other) noexcept = default;
Kuramoto& Kuramoto::operator=(Kuramoto&& other) noexcept = default;
Kuramoto::~Kuramoto() = default;

Kuramoto& Kuramoto::operator=(const Kuramoto& other) {
    if (this != &other) *this = Kuramoto(other);
    return *this;
}

bool Kuramoto::step(const std::stop_token& stop) {
    return engine_->step(stop);
}

void Kuramoto::scatter() {
    engine_->scatter();
}

void Kuramoto::set_parameters(const KuramotoParameters& parameters) {
    engine_->set_parameters(parameters);
}

const KuramotoParameters& Kuramoto::parameters() const {
    return engine_->parameters();
}

std::size_t Kuramoto::size() const {
    return engine_->size();
}

std::vector<double> Kuramoto::phases() const {
    std::vector<double> all(size());
    std::ranges::transform(engine_->phases(), all.begin(), to_radians);
    return all;
}

std::vector<double> Kuramoto::frequencies() const {
    return {engine_->frequencies().begin(), engine_->frequencies().end()};
}

/// From a copy, because the engine writes to its scratch memory, and threads may share a const
/// object.
double Kuramoto::coherence() const {
    return length(Engine(*engine_).order());
}

}  // namespace throng
