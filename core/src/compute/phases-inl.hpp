// Angles as 32-bit fractions of a turn, which wrap by themselves and are as exact after an hour as
// at the start, and the project's own sine and cosine of them.

#if defined(THRONG_PHASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_PHASES_INL
#undef THRONG_PHASES_INL
#else
#define THRONG_PHASES_INL
#endif

#include "compute/lanes-inl.hpp"

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

inline constexpr hn::RebindToUnsigned<FloatTag> naturals;
using Phases = hn::Vec<hn::RebindToUnsigned<FloatTag>>;

HWY_INLINE Phases advanced(Phases phases, Floats turns) {
    const Floats within_half = turns - hn::Floor(turns + all(0.5F));
    // Scaled in two goes, because half a turn is one more than a signed integer holds.
    return phases + hn::ShiftLeft<1>(
                        hn::BitCast(naturals, hn::ConvertTo(wholes, within_half * all(0x1p31F))));
}

/// (cos, sin), each within 2e-7.
HWY_INLINE Vectors direction_of(Phases phases) {
    const Phases top_bit = hn::Set(naturals, 1U << 31U);
    const Phases quarter_turn = hn::Set(naturals, 1U << 30U);
    // Its top two bits number the nearest axis.
    const Phases quadrant = phases + hn::Set(naturals, 1U << 29U);
    const Floats x = hn::ConvertTo(floats, hn::BitCast(wholes, hn::ShiftLeft<2>(phases))) *
                     all(std::numbers::pi * 0x1p-33);

    // Taylor's series, within an eighth of a turn of the quadrant's axis.
    const Floats xx = x * x;
    const Floats sine =
        x + x * xx *
                (all(-1.0 / 6) +
                 xx * (all(1.0 / 120) + xx * (all(-1.0 / 5040) + xx * all(1.0 / 362880))));
    const Floats cosine =
        all(1.0) +
        xx * (all(-0.5) + xx * (all(1.0 / 24) + xx * (all(-1.0 / 720) + xx * all(1.0 / 40320))));

    const Mask upright = hn::RebindMask(floats, hn::TestBit(quadrant, quarter_turn));
    const Floats x_sign = hn::BitCast(floats, hn::And(quadrant + quarter_turn, top_bit));
    const Floats y_sign = hn::BitCast(floats, hn::And(quadrant, top_bit));
    return {hn::Xor(hn::IfThenElse(upright, sine, cosine), x_sign),
            hn::Xor(hn::IfThenElse(upright, cosine, sine), y_sign)};
}

/// A standard normal variable from two random words, by Box and Muller's method.
HWY_INLINE Floats normal_from(Phases size_bits, Phases angle) {
    // An odd number below 2^24, as a fraction of that: never 0 or 1. Its logarithm is its
    // exponent's and its mantissa's.
    const Phases odd = hn::Or(hn::ShiftRight<8>(size_bits), hn::Set(naturals, 1U));
    const Phases bits = hn::BitCast(naturals, hn::ConvertTo(floats, hn::BitCast(wholes, odd)));
    const Floats halvings = hn::ConvertTo(
        floats, hn::Set(wholes, 127 + 23) - hn::BitCast(wholes, hn::ShiftRight<23>(bits)));
    const Floats mantissa = hn::BitCast(floats, hn::Or(hn::And(bits, hn::Set(naturals, 0x7FFFFFU)),
                                                       hn::Set(naturals, 126U << 23U)));
    const Floats ratio = (all(1.0) - mantissa) / (all(1.0) + mantissa);
    Floats series = zeros();
    for (int power = 13; power > 0; power -= 2) series = all(2.0 / power) + ratio * ratio * series;
    const Floats minus_logarithm = halvings * all(std::numbers::ln2) + ratio * series;
    return hn::Sqrt(minus_logarithm + minus_logarithm) * direction_of(angle).x;
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
