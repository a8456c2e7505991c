#if defined(THRONG_CURRENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CURRENT_INL
#undef THRONG_CURRENT_INL
#else
#define THRONG_CURRENT_INL
#endif

#include "compute/phases-inl.hpp"
#include "steering/current.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

HWY_INLINE Vectors flow_at(const steering::Current& current, Vectors position) {
    Vectors flow;
    for (const steering::Current::Wave& wave : current.waves) {
        const Floats turns = dot(position, all(wave.turns_per_unit)) + all(wave.turns_at_origin);
        flow = flow + all(wave.flow) * direction_of(advanced(hn::Zero(naturals), turns)).x;
    }
    return flow;
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
