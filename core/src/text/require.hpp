#pragma once

#include "base/range.hpp"

#include <throng/vec2.hpp>

#include <cmath>
#include <string_view>

// Checks on what a program passes to the library. Each throws InputError, naming the value.

namespace throng {

[[noreturn]] void refuse_number(std::string_view name, double value, Range limits);
[[noreturn]] void refuse_point(std::string_view name, Vec2 point, double limit);

inline bool within(Vec2 point, double limit) {
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit;
}

inline void require_number(std::string_view name, double value, Range limits) {
    if (!limits.contains(value)) refuse_number(name, value, limits);
}

inline void require_point(std::string_view name, Vec2 point, double limit) {
    if (!within(point, limit)) refuse_point(name, point, limit);
}

}  // namespace throng
