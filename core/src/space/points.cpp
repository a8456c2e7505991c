#include "space/points.hpp"

#include "math/mean.hpp"

#include <algorithm>
#include <limits>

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

std::uint32_t nearest_kernel(const Points& points, std::span<const std::uint32_t> ids, Vec2 centre,
                             Topology topology) {
    const Vectors from = all(topology.at_home(centre));
    const Vectors period = all(topology.period.value_or(Vec2{}));
    std::uint32_t best = 0;
    float least = std::numeric_limits<float>::infinity();
    for (std::uint32_t first = 0; first < points.size(); first += lanes) {
        Vectors offset = load(points, first) - from;
        if (topology.period) offset = nearest_image(offset, period);
        const Mask rivals = dot(offset, offset) <= all(least);
        if (!any(rivals)) continue;
        std::array<float, lanes> squares{};
        store(dot(offset, offset), squares.data());
        for_each_lane(
            hn::And(rivals, hn::FirstN(floats, points.size() - first)), [&](std::uint32_t lane) {
                if (std::pair(squares[lane], ids[first + lane]) >= std::pair(least, ids[best]))
                    return;
                least = squares[lane];
                best = first + lane;
            });
    }
    return best;
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(bounds_kernel);
HWY_EXPORT(nearest_kernel);

Rect bounds_of(const Points& points) {
    return points.size() == 0 ? Rect{} : HWY_DYNAMIC_DISPATCH(bounds_kernel)(points);
}

std::optional<Vec2> mean_of(const Points& points) {
    return mean_over(points.size(), [&](std::uint32_t index) { return points[index]; });
}

std::uint32_t nearest_point(const Points& points, std::span<const std::uint32_t> ids, Vec2 centre,
                            Topology topology) {
    return HWY_DYNAMIC_DISPATCH(nearest_kernel)(points, ids, centre, topology);
}

}  // namespace throng
#endif
