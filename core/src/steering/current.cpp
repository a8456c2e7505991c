#include "steering/current.hpp"

#include "math/random.hpp"
#include "steering/current-inl.hpp"

// Only code that is built for the lanes' instruction set can inline theirs.
HWY_BEFORE_NAMESPACE();
namespace throng::steering {

Current::Current(std::uint64_t seed, double scale, Topology topology) {
    for (std::size_t index = 0; index < waves.size(); ++index) {
        Random random(seed, Purpose("current"), index);
        // One in each sector of a half turn, so that no direction is favoured.
        const double turns = (static_cast<double>(index) + random.fraction()) /
                             static_cast<double>(2 * waves.size());
        Vec2 pitch = direction_at(turns) * (scale * random.between(0.3, 0.7));
        if (const auto period = topology.period) {
            pitch = {std::round(pitch.x * period->x) / period->x,
                     std::round(pitch.y * period->y) / period->y};
        }
        waves[index] = {pitch, random.fraction(), unit({pitch.y, -pitch.x})};
    }
}

Vec2 Current::flow_at(Vec2 position) const {
    return HWY_NAMESPACE::first_lane(HWY_NAMESPACE::flow_at(seen_from(position), {}));
}

Current Current::seen_from(Vec2 origin) const {
    Current shifted = *this;
    for (Wave& wave : shifted.waves) {
        wave.turns_at_origin += dot(origin, wave.turns_per_unit);
        wave.turns_at_origin -= std::floor(wave.turns_at_origin);
    }
    return shifted;
}

}  // namespace throng::steering
HWY_AFTER_NAMESPACE();
