// Positions and offsets on a torus that runs from the origin to `size`.

#if defined(THRONG_TORUS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_TORUS_INL
#undef THRONG_TORUS_INL
#else
#define THRONG_TORUS_INL
#endif

#include "compute/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// From 0 up to, but never, `size`. A place that rounds onto the seam becomes 0.
HWY_INLINE Floats wrapped(Floats place, Floats size) {
    const Floats inside = place - size * hn::Floor(place / size);
    return hn::IfThenElseZero(hn::And(inside > zeros(), inside < size), inside);
}

HWY_INLINE Vectors wrapped(Vectors position, Vectors size) {
    return {wrapped(position.x, size.x), wrapped(position.y, size.y)};
}

/// The shorter way round, for an offset between two places on the torus.
HWY_INLINE Floats nearest_image(Floats offset, Floats size) {
    const Mask long_way = hn::Abs(offset) > size * all(0.5F);
    return hn::IfThenElse(long_way, offset - hn::CopySignToAbs(size, offset), offset);
}

HWY_INLINE Vectors nearest_image(Vectors offset, Vectors size) {
    return {nearest_image(offset.x, size.x), nearest_image(offset.y, size.y)};
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
