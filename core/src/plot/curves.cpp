#include "plot/curves.hpp"

#include "math/round_numbers.hpp"

#include <algorithm>
#include <cmath>

namespace throng {

Range time_axis(double now) {
    constexpr double shortest = 10;
    const double step = round_step_above(std::max(now, shortest) / 5);
    return {0, std::max(shortest, step * std::ceil(now / step))};
}

Range rounded_out(Range range, double most_steps) {
    if (range.high - range.low <= 1e-9 * std::abs(range.high))
        range.high = range.low + std::max(1.0, std::abs(range.low) / 10);
    const double step = round_step_above((range.high - range.low) / most_steps);
    return {step * std::floor(range.low / step), step * std::ceil(range.high / step)};
}

std::span<const Vec2> part_within(std::span<const Vec2> curve, Range across) {
    auto first = std::ranges::lower_bound(curve, across.low, {}, &Vec2::x);
    auto last = std::ranges::upper_bound(curve, across.high, {}, &Vec2::x);
    if (first != curve.begin()) --first;
    if (last != curve.end()) ++last;
    return {first, last};
}

std::vector<Vec2> reduced(std::span<const Vec2> curve, Range across, int columns) {
    const auto column_of = [&](Vec2 point) {
        return std::floor(columns * (point.x - across.low) / (across.high - across.low));
    };
    std::vector<Vec2> kept;
    for (auto first = curve.begin(); first != curve.end();) {
        const auto last = std::find_if(
            first, curve.end(), [&](Vec2 point) { return column_of(point) != column_of(*first); });
        const auto [least, greatest] = std::ranges::minmax_element(first, last, {}, &Vec2::y);
        kept.push_back(*std::min(least, greatest));
        if (least != greatest) kept.push_back(*std::max(least, greatest));
        first = last;
    }
    return kept;
}

Vec2 nearest_point(std::span<const Vec2> curve, double x) {
    return std::ranges::min(part_within(curve, {x, x}), {},
                            [&](Vec2 point) { return std::abs(point.x - x); });
}

std::optional<double> value_at(std::span<const Vec2> curve, double x) {
    const auto after = std::ranges::lower_bound(curve, x, {}, &Vec2::x);
    if (after != curve.end() && after->x == x) return after->y;
    if (after == curve.begin() || after == curve.end()) return std::nullopt;
    const Vec2 before = *std::prev(after);
    return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

}  // namespace throng
