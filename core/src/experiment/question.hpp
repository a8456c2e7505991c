#pragma once

#include "model/charts.hpp"

namespace throng {

struct Tolerance {
    double size = 5;
    /// Of the expected value; or else it is in that value's unit.
    bool is_percentage = true;

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

/// Reads "0.05" or "5%". Throws InputError, with the cause alone.
Tolerance parse_tolerance(std::string_view text);
std::string spell(Tolerance tolerance);

/// A metric of a page's model.
struct Measurement {
    MetricId metric = 0;
    /// So many seconds into the page's scene, untouched; or else in the student's run as they left
    /// it.
    std::optional<double> after;

    friend bool operator==(const Measurement&, const Measurement&) = default;
};

/// The number that a question asks for.
struct Expected {
    static constexpr Range limits{-1e300, 1e300};

    std::variant<double, Measurement> value;
    Tolerance tolerance;
    std::string unit;

    friend bool operator==(const Expected&, const Expected&) = default;
};

/// The number in an answer such as "0,8", "K = 0.8 rad/s", "4/5" or "80%". Nothing if it could be
/// read in two ways, as "1,470" could, or if it has another unit.
std::optional<double> number_in(std::string_view answer, std::string_view unit);

}  // namespace throng
