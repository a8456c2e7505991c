#pragma once

#include "math/hasher.hpp"
#include "math/trig.hpp"

#include <cstdint>
#include <string_view>

namespace throng {

/// What a stream of random numbers is for. Its name is part of the arithmetic: never reword one.
class Purpose {
public:
    consteval explicit Purpose(std::string_view name) {
        for (const char letter : name) key_.add(static_cast<std::uint64_t>(letter));
    }
    constexpr Hasher key() const { return key_; }

private:
    Hasher key_;
};

/// Counter-based random numbers: a pure function of seed, purpose, agent and step, so that they do
/// not depend on who else has drawn, or on which thread.
class Random {
public:
    constexpr Random(std::uint64_t seed, Purpose purpose, std::uint64_t agent,
                     std::uint64_t step = 0)
        : key_(purpose.key().add(seed).add(agent).add(step)) {}

    constexpr std::uint64_t bits() { return Hasher(key_).add(drawn_++).value(); }
    /// From 0 up to, but never, 1.
    constexpr double fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    constexpr double between(double low, double high) { return low + (high - low) * fraction(); }
    Vec2 direction() { return direction_at(fraction()); }

private:
    Hasher key_;
    std::uint64_t drawn_ = 0;
};

}  // namespace throng
