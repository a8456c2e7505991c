#pragma once

#include <algorithm>

namespace throng {

struct Range {
    double low = 0;
    double high = 0;

    /// False for NaN.
    constexpr bool contains(double value) const { return value >= low && value <= high; }
    constexpr Range including(Range other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    friend constexpr bool operator==(Range, Range) = default;
};

}  // namespace throng
