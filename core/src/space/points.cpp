#include "space/points.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/points.cpp"
#include <hwy/foreach_target.h>

#include "space/torus-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

Rect bounds_kernel(const Points& points) {
    Vectors low = broadcast(points, 0);
    Vectors high = low;
    for (std::uint32_t first = 0; first < points.size();) {
        const bool whole_vector = first + lanes <= points.size();
        const Vectors next = whole_vector ? load(points, first) : broadcast(points, first);
        low = {hn::Min(low.x, next.x), hn::Min(low.y, next.y)};
        high = {hn::Max(high.x, next.x), hn::Max(high.y, next.y)};
        first += whole_vector ? lanes : 1;
    }
    return {
        {hn::GetLane(hn::MinOfLanes(floats, low.x)), hn::GetLane(hn::MinOfLanes(floats, low.y))},
        {hn::GetLane(hn::MaxOfLanes(floats, high.x)), hn::GetLane(hn::MaxOfLanes(floats, high.y))}};
}

void wrap_kernel(Points& points, Vec2 size) {
    for (std::uint32_t first = 0; first < points.size(); first += lanes) {
        store(wrapped(load(points, first), all(size)), points, first);
    }
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(bounds_kernel);
HWY_EXPORT(wrap_kernel);

Rect bounds_of(const Points& points) {
    return points.size() == 0 ? Rect{} : HWY_DYNAMIC_DISPATCH(bounds_kernel)(points);
}

void wrap_onto(Points& points, Vec2 size) {
    HWY_DYNAMIC_DISPATCH(wrap_kernel)(points, size);
}

}  // namespace throng
#endif
