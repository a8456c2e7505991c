#pragma once

#include <cmath>

namespace throng {

/// The least of 1, 2, 5, 10, 20... (or 0.5, 0.2...) that is at least `value`, which is above 0.
inline double round_step_above(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * decade >= value) return multiple * decade;
    }
    return 10 * decade;
}

}  // namespace throng
