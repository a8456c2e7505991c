#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace throng {

/// Into how many equal parts a step must be cut, for none to be longer than `longest`.
inline std::int64_t substeps_in(double time_step, double longest) {
    // A ratio that is whole but for its rounding needs no further part.
    return std::llround(std::clamp(std::ceil(time_step / longest - 1e-9), 1.0, 1e15));
}

}  // namespace throng
