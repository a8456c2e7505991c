#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace throng {

inline constexpr double full_turn = 2 * std::numbers::pi;

/// A fraction of a turn, out of 2^32.
using Angle = std::uint32_t;

/// From 0 up to 1, and up to 2 pi.
constexpr double to_turns(Angle angle) {
    return angle * 0x1p-32;
}
constexpr double to_radians(Angle angle) {
    return to_turns(angle) * full_turn;
}

inline Angle to_angle(double turns) {
    return static_cast<Angle>(
        static_cast<std::uint64_t>(std::llround((turns - std::floor(turns)) * 0x1p32)));
}

}  // namespace throng
