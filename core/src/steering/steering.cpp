#include "steering/steering.hpp"

namespace throng::steering {

void Demands::add(double weight, double length) {
    total_weight += weight;
    largest_weight = std::max(largest_weight, weight);
    if (weight > 0 && length > 0)
        shortest_length = std::min(shortest_length, std::max<double>(length, same_spot));
}

double longest_step(const VehicleParameters& limits, const Demands& demands) {
    constexpr double at_most = 1.0 / 30;
    if (limits.max_speed == 0 || limits.max_force == 0 || demands.total_weight == 0) return at_most;

    // A step may be longer than the rules take to act, so long as the limit on the force keeps
    // their overshoot to an eighth of the top speed; or thrice that for a heavy rule, which acts
    // seldom.
    const double unhurried = limits.response_time / std::max(1.0, demands.total_weight);
    const double force =
        limits.max_force * (limits.cap_total_force ? 1 : std::max(1.0, demands.largest_weight / 3));
    const double gentle = limits.max_speed / 8 / force;
    // It may leap over a rule's reach, if no rule could change its velocity by a hundredth
    // meanwhile.
    const double watchful =
        std::max(demands.shortest_length / (2 * limits.max_speed), limits.max_speed / 100 / force);
    return std::min({at_most, std::max(unhurried, gentle), watchful});
}

}  // namespace throng::steering
