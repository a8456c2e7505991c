#pragma once

#include "space/torus.hpp"

#include <array>
#include <cstdint>

namespace throng::steering {

/// A flow with no sources and no sinks: the curl of a seeded smooth noise. The noise is a sum of
/// plane waves, so its curl is exact, and each wave's flow runs along its own crests.
struct Current {
    struct Wave {
        Vec2 turns_per_unit;
        double turns_at_origin = 0;
        Vec2 flow;
    };

    /// Eddies are about 1 / `scale` across. On a torus the waves meet themselves at the seam.
    Current(std::uint64_t seed, double scale, Topology topology = {});

    Vec2 flow_at(Vec2 position) const;
    /// The same flow, for positions that are measured from elsewhere.
    Current seen_from(Vec2 origin) const;

    std::array<Wave, 6> waves;
};

}  // namespace throng::steering
