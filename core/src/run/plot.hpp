#pragma once

#include "run/history.hpp"

#include <string>
#include <vector>

namespace throng {

/// What the charts show, as plain data.
struct Plot {
    struct Curve {
        MetricId metric = 0;
        /// Seconds across, the metric up.
        std::vector<Vec2> points;
        /// False while its past is still being filled in.
        bool complete = true;
        friend bool operator==(const Curve&, const Curve&) = default;
    };

    /// An event, or a slider's whole drag.
    struct Mark {
        double seconds = 0;
        std::string description;
        friend bool operator==(const Mark&, const Mark&) = default;
    };

    std::vector<Curve> curves;
    std::vector<Mark> marks;
    double now = 0;

    friend bool operator==(const Plot&, const Plot&) = default;
};

/// The metrics that these charts need: their own, and those drawn beside them.
std::vector<MetricId> metrics_for_charts(const Model& model, std::span<const MetricId> charts);

/// The curves end at the last sample.
Plot plot_of(const History& history, const Run& run);

/// Carries the curves on to the present step, which costs a measurement.
void extend_to_present(Plot& plot, const History& history, const Run& run,
                       const std::stop_token& stop);

}  // namespace throng
