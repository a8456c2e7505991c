#include "run/diagram.hpp"

#include "compute/parallel.hpp"
#include "model/average.hpp"
#include "run/portrait.hpp"
#include "text/numbers.hpp"

#include <throng/execution.hpp>

#include <algorithm>
#include <map>

namespace throng {
namespace {

std::string with_unit(std::string_view label, std::string_view unit) {
    return std::string(label) + (unit.empty() ? "" : " (" + std::string(unit) + ')');
}

Diagram record_once(const Experiment& experiment, ChartId chart, Step until, std::size_t repeat,
                    const Progress& progress) {
    Lineup lineup = experiment.lineup();
    for (Variant& variant : lineup)
        variant.script.start.seed = seed_after(variant.script.start.seed, repeat);
    Session session(std::move(lineup), 0, Series::Detail::Every);
    session.chart({chart});
    session.set_theory(experiment.theory());
    play_to(session, until, progress);
    const Plot plot = plot_of(session, Present::Measured, progress.stop());
    progress.at(1);
    Diagram diagram = diagram_of(session.run().script().start, plot, plot.panels.front());
    std::erase_if(diagram.curves,
                  [](const Plot::Curve& curve) { return curve.style == Plot::Style::Moving; });
    if (diagram.clock)
        std::erase_if(diagram.marks, [&](const Plot::Mark& mark) { return mark.place > plot.now; });
    return diagram;
}

/// Each with the comma before it.
std::string cells_at(const Plot::Curve& curve, double place) {
    const auto found = std::ranges::lower_bound(curve.points, place, {}, &Vec2::x);
    if (found == curve.points.end() || found->x != place) return curve.spread.empty() ? "," : ",,";
    return ',' + exact(found->y) +
           (curve.spread.empty() ? "" : ',' + exact(curve.spread[found - curve.points.begin()]));
}

/// Each curve's values at each place, over the seeds.
class Ensemble {
public:
    explicit Ensemble(const Metric& metric) : metric_(metric) {}

    void add(const Diagram& diagram) {
        for (const Plot::Curve& curve : diagram.curves) {
            for (const Vec2 point : curve.points)
                averages_[curve.key].try_emplace(point.x, metric_).first->second.add(point.y);
        }
    }

    void summarise(Plot::Curve& curve) const {
        curve.points.clear();
        for (const auto& [place, average] : averages_.at(curve.key)) {
            const Reading value = average.value();
            if (!value) continue;
            curve.points.push_back({place, *value});
            curve.spread.push_back(average.spread());
        }
    }

private:
    const Metric& metric_;
    std::map<std::string, std::map<double, Average>> averages_;
};

}  // namespace

Diagram::Axis Diagram::Axis::of(const Setting& parameter) {
    Axis axis{std::string(parameter.key), with_unit(parameter.label, parameter.unit)};
    if (parameter.kind == Kind::Choice || parameter.kind == Kind::Switch) {
        for (int value = 0; value <= parameter.limits.high; ++value)
            axis.names.push_back(readable(parameter, value));
    }
    return axis;
}

Diagram::Axis Diagram::Axis::of(const Model& model, ChartId chart) {
    const Chart& declared = model.charts[chart];
    Axis axis{std::string(declared.key), with_unit(declared.label, declared.unit), declared.range};
    if (const auto* const of_metric = std::get_if<MetricChart>(&declared.content)) {
        const auto& categories = model.metrics[of_metric->metric].categories;
        axis.names.assign(categories.begin(), categories.end());
    }
    return axis;
}

Diagram diagram_of(const Start& start, const Plot& plot, const Plot::Panel& panel) {
    const Model& model = *start.model;
    const Chart& chart = model.charts[panel.chart];
    Diagram diagram{.up = Diagram::Axis::of(model, panel.chart),
                    .curves = panel.curves,
                    .marks = panel.marks,
                    .colours = plot.colours};
    if (const auto* const response = std::get_if<ResponseChart>(&chart.content)) {
        diagram.across = Diagram::Axis::of(model.parameters[response->parameter]);
        diagram.across.range = panel.across;
        diagram.up = Diagram::Axis::of(model, response->metric);
    } else {
        diagram.across = {"time", "Time (s)", panel.across.value_or(Range{0, plot.latest})};
        diagram.clock = Clock(start);
        diagram.theory_is_exact = std::holds_alternative<AgentChart>(chart.content);
    }
    return diagram;
}

Diagram record_diagram(const Experiment& experiment, ChartId chart, Step until, int seeds,
                       const Progress& progress) {
    if (seeds == 1) return record_once(experiment, chart, until, 0, progress);

    Diagram whole;
    const Model& model = experiment.model();
    const auto* const of_metric = std::get_if<MetricChart>(&model.charts[chart].content);
    const Metric plain;
    Ensemble ensemble(of_metric != nullptr ? model.metrics[of_metric->metric] : plain);
    for (int done = 0; done < seeds;) {
        // A few at a time, and added in order, so that the sums are the same on any machine.
        std::vector<Diagram> batch(std::min(seeds - done, thread_count()));
        const int next = done + static_cast<int>(batch.size());
        const Progress stage = progress.stage(1.0 * done / seeds, 1.0 * next / seeds);
        for_each_part(
            static_cast<std::uint32_t>(batch.size()), Threads::All, [&](std::uint32_t index) {
                const OnOneThread alone;
                batch[index] = record_once(experiment, chart, until, done + index,
                                           index == 0 ? stage : Progress(progress.stop(), {}));
            });
        for (const Diagram& diagram : batch) ensemble.add(diagram);
        if (done == 0) whole = std::move(batch.front());
        done = next;
    }
    for (Plot::Curve& curve : whole.curves) {
        if (curve.style != Plot::Style::Theory) ensemble.summarise(curve);
    }
    whole.band_label = "Mean ± SD of " + std::to_string(seeds) + " seeds";
    return whole;
}

std::string csv_of(const Diagram& diagram) {
    std::string csv = (diagram.clock ? "step," : "") + diagram.across.key;
    std::vector<double> places;
    for (const Plot::Curve& curve : diagram.curves) {
        csv += ',' + curve.key + (curve.spread.empty() ? "" : ',' + curve.key + "_sd");
        for (const Vec2 point : curve.points) places.push_back(point.x);
    }
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());

    for (const double place : places) {
        csv += '\n';
        if (const auto clock = diagram.clock) {
            // An exact curve has points of its own, between the steps.
            const Step step = clock->steps_in(place);
            csv += (clock->seconds_at(step) == place ? std::to_string(step) : "") + ',';
        }
        csv += exact(place);
        for (const Plot::Curve& curve : diagram.curves) csv += cells_at(curve, place);
    }
    return csv + '\n';
}

}  // namespace throng
