#include "models/swarmalators/engine.hpp"

#include "math/random.hpp"

namespace throng::swarmalators {
namespace {

/// Shares of the work are small, because each member of one meets everybody.
constexpr std::uint32_t share_size = 4 * max_lanes;
constexpr std::uint32_t threaded_size = 400;

}  // namespace

Engine::Engine(const Parameters& parameters, std::uint64_t seed)
    : parameters_(parameters), seed_(seed) {
    swarm_.positions.resize(parameters.count);
    swarm_.phases.resize(parameters.count + max_lanes);
    for (std::uint32_t id = 0; id < swarm_.size(); ++id) {
        Random random(seed, Purpose("swarmalator start"), id);
        const double x = random.between(-1, 1);
        swarm_.positions.set(id, {x, random.between(-1, 1)});
        swarm_.phases[id] = to_angle(random.fraction());
    }
}

const Rates& Engine::rates(const std::stop_token& stop) const {
    Rates& rates = workspace_->rates;
    if (workspace_->is_current) return rates;
    const std::uint32_t count = swarm_.size();
    rates.directions.resize(count);
    rates.velocities.resize(count);
    rates.turning.resize(count + max_lanes);
    find_directions(swarm_, rates);
    for_each_part((count + share_size - 1) / share_size, threads_from(count, threaded_size),
                  [&](std::uint32_t part) {
                      find_rates(swarm_, parameters_,
                                 {part * share_size, std::min(count, (part + 1) * share_size)},
                                 rates, stop);
                  });
    workspace_->is_current = !stop.stop_requested();
    return rates;
}

bool Engine::step(const std::stop_token& stop) {
    const Rates& now = rates(stop);
    if (stop.stop_requested()) return false;
    move(swarm_, now, parameters_.time_step);
    workspace_->is_current = false;
    return true;
}

void Engine::scatter() {
    for (std::uint32_t id = 0; id < swarm_.size(); ++id)
        swarm_.phases[id] =
            to_angle(Random(seed_, Purpose("swarmalator scatter"), id, scatters_).fraction());
    ++scatters_;
    workspace_->is_current = false;
}

void Engine::set_position(std::uint32_t id, Vec2 position) {
    swarm_.positions.set(id, position);
    workspace_->is_current = false;
}

void Engine::set_phase(std::uint32_t id, double radians) {
    swarm_.phases[id] = to_angle(radians / full_turn);
    workspace_->is_current = false;
}

void Engine::set_parameters(const Parameters& parameters) {
    parameters_ = parameters;
    workspace_->is_current = false;
}

Vec2 Engine::centre() const {
    return mean_of(swarm_.positions).value_or(Vec2{});
}

}  // namespace throng::swarmalators
