#pragma once

#include "model/model.hpp"

namespace throng {

/// A parameter, and the values that a sweep gives it.
struct SweepAxis {
    struct Stride {
        double from = 0;
        double to = 0;
        double step = 1;

        friend bool operator==(const Stride&, const Stride&) = default;
    };

    SettingId parameter = 0;
    std::vector<double> values;
    /// Where the values came from, unless they were listed.
    std::optional<Stride> stride;

    friend bool operator==(const SweepAxis&, const SweepAxis&) = default;
};

/// Every combination of some parameters' values, each run from several seeds.
struct Sweep {
    static constexpr Range durations{0, 1e8};

    std::vector<SweepAxis> axes;
    std::size_t repeats = 1;
    double seconds = 20;
    /// A row's metrics are means over this many seconds at the end; at 0, those of the last step.
    double average_last = 0;
    /// The one that its figure shows. Rows have them all.
    MetricId metric = 0;

    /// Of a sweep that has passed `check_sweep`.
    std::size_t run_count() const;

    friend bool operator==(const Sweep&, const Sweep&) = default;
};

/// Reads "FROM:TO:STEP", "FROM to TO by STEP" or "A,B,C". Throws InputError, with the cause alone.
SweepAxis parse_axis(const Model& model, SettingId parameter, std::string_view text);
/// The same checks, on values that have been read one by one.
SweepAxis listed_axis(const Model& model, SettingId parameter, std::vector<double> values);

/// As "0 to 3 by 0.1", or "1, 2, 5".
std::string spell_axis(const Model& model, const SweepAxis& axis);

/// Throws InputError unless its parts fit together, and within the limit on runs.
void check_sweep(const Model& model, const Sweep& sweep);

}  // namespace throng
