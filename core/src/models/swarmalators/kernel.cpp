#include "models/swarmalators/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/swarmalators/kernel.cpp"
#include <hwy/foreach_target.h>

#include "compute/phases-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using swarmalators::Parameters;
using swarmalators::Rates;
using swarmalators::Swarm;

void directions_kernel(const Swarm& swarm, Rates& rates) {
    for (std::uint32_t first = 0; first < swarm.size(); first += lanes)
        store(direction_of(hn::LoadU(naturals, &swarm.phases[first])), rates.directions, first);
}

/// Each lane meets the others in order of id, and itself too, which adds exactly nothing.
void rates_kernel(const Swarm& swarm, const Parameters& parameters, IndexRange chunk, Rates& rates,
                  const std::stop_token& stop) {
    const std::size_t count = swarm.size();
    const Floats one = all(1.0F);
    for (std::uint32_t first = chunk.begin; first < chunk.end && !stop.stop_requested();
         first += lanes) {
        const Vectors position = load(rates.places, first);
        const Vectors own = load(rates.directions, first);
        const Vectors liking = own * all(parameters.phase_attraction);
        Vectors velocity;
        Floats turning = zeros();
        Floats all_nearness = all(-1 / swarmalators::least_distance);
        for (std::size_t other = 0; other < count; ++other) {
            const Vectors offset = broadcast(rates.places, other) - position;
            const Vectors theirs = broadcast(rates.directions, other);
            const Floats nearness =
                one / hn::Max(hn::Sqrt(dot(offset, offset)), all(swarmalators::least_distance));
            const Floats attraction = one + dot(liking, theirs);
            const Floats sine = own.x * theirs.y - own.y * theirs.x;
            velocity = velocity + offset * (nearness * (attraction - nearness));
            turning = turning + sine * nearness;
            all_nearness = all_nearness + nearness;
        }
        const double share = 1 / static_cast<double>(count);
        store(velocity * all(share), rates.velocities, first);
        store(turning * all(parameters.coupling * share), &rates.turning[first]);
        store(all_nearness * all(share), &rates.nearness[first]);
    }
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(directions_kernel);
HWY_EXPORT(rates_kernel);

void swarmalators::find_directions(const Swarm& swarm, Rates& rates) {
    HWY_DYNAMIC_DISPATCH(directions_kernel)(swarm, rates);
}

void swarmalators::find_rates(const Swarm& swarm, const Parameters& parameters, IndexRange chunk,
                              Rates& rates, const std::stop_token& stop) {
    HWY_DYNAMIC_DISPATCH(rates_kernel)(swarm, parameters, chunk, rates, stop);
}

}  // namespace throng
#endif
