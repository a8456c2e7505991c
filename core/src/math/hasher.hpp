#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace throng {

/// A one-to-one scramble in which every bit affects every other (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// Folds a sequence of numbers into 64 bits. It detects accidents, not forgery.
class Hasher {
public:
    constexpr Hasher& add(std::uint64_t word) {
        state_ = scramble((state_ ^ word) + golden_ratio);
        return *this;
    }
    constexpr Hasher& add(double number) { return add(std::bit_cast<std::uint64_t>(number)); }
    constexpr Hasher& add(float first, float second) {
        return add(std::uint64_t{std::bit_cast<std::uint32_t>(first)} << 32U |
                   std::bit_cast<std::uint32_t>(second));
    }

    constexpr Hasher& add(std::string_view bytes) {
        for (const char byte : bytes) add(std::uint64_t{static_cast<unsigned char>(byte)});
        return *this;
    }

    constexpr std::uint64_t value() const { return state_; }

private:
    static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    std::uint64_t state_ = golden_ratio;
};

}  // namespace throng
