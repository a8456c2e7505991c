#include "plot/population.hpp"

#include "math/round_numbers.hpp"
#include "model/chart_catalogue.hpp"
#include "model/quantities.hpp"
#include "plot/curves.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr std::size_t most_dots = 2000;

/// Those of one run's agents that have the quantities. A histogram has only x.
struct Sample {
    const Simulation& simulation;
    ScatterPlot quantities;
    bool is_histogram = false;
    std::vector<Column> declared;
    std::size_t own_columns = 0;
    std::vector<Vec2> points;

    bool is_of_columns() const { return std::max(quantities.across, quantities.up) < own_columns; }
};

Sample sample_of(const Charted& charted, const std::stop_token& stop) {
    const Model& model = charted.run.script().model();
    const Chart chart = chart_of(model, charted.chart);
    const auto* const histogram = std::get_if<Histogram>(&chart.content);
    Sample sample{charted.run.simulation(),
                  histogram != nullptr ? ScatterPlot{histogram->quantity, histogram->quantity}
                                       : std::get<ScatterPlot>(chart.content),
                  histogram != nullptr, quantities_of(model), model.columns.size()};
    const auto across = reader_of(model, sample.quantities.across);
    const auto up = reader_of(model, sample.quantities.up);
    const auto take = [&](const AgentRow& row) {
        const Reading x = across(row);
        const Reading y = sample.is_histogram ? x : up(row);
        if (x && y && std::isfinite(*x) && std::isfinite(*y)) sample.points.push_back({*x, *y});
    };
    if (!sample.simulation.for_each_agent(take, stop)) sample.points.clear();
    return sample;
}

/// What must be on show across.
Range range_of(std::span<const Sample> samples) {
    std::optional<Range> whole;
    for (const Sample& sample : samples) {
        std::optional<Range> own = sample.declared[sample.quantities.across].range;
        if (!own && sample.is_of_columns())
            own = sample.simulation.telling_range(sample.quantities.across);
        if (!own && !sample.points.empty()) {
            const auto [least, greatest] = std::ranges::minmax(sample.points, {}, &Vec2::x);
            own = Range{least.x, greatest.x};
        }
        if (own) whole = whole.value_or(*own).including(*own);
    }
    return whole.value_or(Range{0, 1});
}

struct Bins {
    double start = 0;
    double width = 1;
    std::size_t count = 1;

    Range range() const { return {start, start + width * static_cast<double>(count)}; }
};

/// Their edges are round numbers, so that they stand still while the values move.
Bins bins_for(std::span<const Sample> samples, Range range) {
    std::size_t most = 0;
    bool are_whole = true;
    for (const Sample& sample : samples) {
        most = std::max(most, sample.points.size());
        are_whole = are_whole && std::ranges::all_of(sample.points, [](Vec2 point) {
                        return point.x == std::round(point.x);
                    });
    }
    // Rice's rule, within what a small chart can show.
    const double wanted = std::clamp(2 * std::cbrt(static_cast<double>(most)), 8.0, 32.0);
    const double span = range.high - range.low;
    if (samples.front().declared[samples.front().quantities.across].range) {
        const double count = 12 * std::ceil(wanted / 12);
        return {range.low, span / count, static_cast<std::size_t>(count)};
    }
    // A speed that is held constant still differs in its last digits.
    const double least_span = 1e-4 * std::max({std::abs(range.low), std::abs(range.high), 1e-2});
    double width = round_step_above(std::max(span, least_span) / (1.6 * wanted));
    if (are_whole) width = std::max(1.0, std::floor(width));
    // A round value, where many may stand, is then in the middle of a bar.
    const double first = std::floor(range.low / width + 0.5);
    const double last = std::floor(range.high / width + 0.5);
    return {(first - 0.5) * width, width, static_cast<std::size_t>(last - first + 1)};
}

Plot::Panel histogram_of(const Sample& sample, const Bins& bins, Theory theory) {
    Plot::Curve bars{.style = Plot::Style::Bars, .key = "count", .bar_width = bins.width};
    Plot::Curve predicted{.style = Plot::Style::Theory, .label = "Theory", .key = "theory"};
    for (std::size_t bin = 0; bin < bins.count; ++bin) {
        const double middle = bins.start + (static_cast<double>(bin) + 0.5) * bins.width;
        bars.points.push_back({middle, 0});
        const Reading density =
            theory == Theory::Shown && sample.is_of_columns()
                ? sample.simulation.predicted_density(sample.quantities.across, middle)
                : std::nullopt;
        if (density)
            predicted.points.push_back(
                {middle,
                 *density * bins.width * static_cast<double>(sample.simulation.agent_count())});
    }
    for (const Vec2 point : sample.points) {
        const auto bin =
            static_cast<std::size_t>(std::max(0.0, (point.x - bins.start) / bins.width));
        ++bars.points[std::min(bin, bins.count - 1)].y;
    }
    return {.curves = {std::move(bars), std::move(predicted)}, .across = bins.range()};
}

Plot::Panel scatter_plot_of(const Sample& sample, Range range, Theory theory,
                            Series::Detail detail) {
    const std::size_t stride =
        detail == Series::Detail::Every ? 1 : (sample.points.size() - 1) / most_dots + 1;
    Plot::Curve dots{.style = Plot::Style::Cloud, .key = sample.declared[sample.quantities.up].key};
    for (std::size_t index = 0; index < sample.points.size(); index += stride)
        dots.points.push_back(sample.points[index]);
    std::ranges::stable_sort(dots.points, {}, &Vec2::x);
    Plot::Panel panel{.curves = {std::move(dots)}, .across = range};
    if (theory == Theory::Shown && sample.is_of_columns()) {
        const std::vector<Vec2> curve = sample.simulation.predicted_relation(
            sample.quantities.across, sample.quantities.up, range);
        const std::span<const Vec2> part = part_within(curve, range);
        panel.curves.push_back(
            {Plot::Style::Theory, {part.begin(), part.end()}, "Theory", {}, "theory"});
    }
    if (stride > 1) panel.remark = "1 in " + std::to_string(stride) + " shown";
    return panel;
}

}  // namespace

std::vector<Plot::Panel> population_panels(std::span<const Charted> runs, Theory theory,
                                           Series::Detail detail, const std::stop_token& stop) {
    std::vector<Sample> samples;
    for (const Charted& charted : runs) samples.push_back(sample_of(charted, stop));
    const Range range = range_of(samples);
    const Bins bins = bins_for(samples, range);
    const Range held = samples.front().is_histogram ? range.including(bins.range()) : range;

    std::vector<Plot::Panel> panels;
    for (Sample& sample : samples) {
        const std::size_t beyond =
            std::erase_if(sample.points, [&](Vec2 point) { return !held.contains(point.x); });
        Plot::Panel& panel = panels.emplace_back(Plot::Panel{.across = range});
        if (!sample.points.empty())
            panel = sample.is_histogram ? histogram_of(sample, bins, theory)
                                        : scatter_plot_of(sample, range, theory, detail);
        std::erase_if(panel.curves, [](const Plot::Curve& curve) { return curve.points.empty(); });
        if (beyond > 0)
            append_item(panel.remark,
                        grouped(static_cast<std::int64_t>(beyond)) + " beyond the axis");
        panel.chart = runs[panels.size() - 1].chart;
    }
    return panels;
}

}  // namespace throng
