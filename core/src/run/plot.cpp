#include "run/plot.hpp"

#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Changes to one parameter that come closer together than this are one drag.
constexpr double drag_pause_seconds = 0.75;

std::string readable(const Setting& setting, double value) {
    if (setting.kind == Kind::Choice)
        return std::string(setting.options[static_cast<std::size_t>(value)].label);
    if (setting.kind == Kind::Switch) return value != 0 ? "on" : "off";
    return rounded(value, 4);
}

std::vector<Plot::Mark> marks_of(const Script& script) {
    struct Drag {
        SettingId parameter;
        double from;
        double last_seconds;
    };
    const Clock clock(script.start);
    Values values = script.start.parameters;
    std::vector<Plot::Mark> marks;
    std::optional<Drag> drag;
    for (const Event& event : script.events) {
        const double seconds = clock.seconds_at(event.step);
        if (const auto* const act = std::get_if<Act>(&event.change)) {
            marks.push_back({seconds, std::string(script.model().actions[act->action].label)});
            drag.reset();
        } else if (const auto* const set = std::get_if<SetParameter>(&event.change)) {
            if (!drag || drag->parameter != set->parameter ||
                seconds - drag->last_seconds > drag_pause_seconds) {
                drag = Drag{set->parameter, values[set->parameter], seconds};
                marks.push_back({.seconds = seconds});
            }
            const Setting& parameter = script.model().parameters[set->parameter];
            marks.back().description = std::string(parameter.label) + ' ' +
                                       readable(parameter, drag->from) + " → " +
                                       readable(parameter, set->value);
            drag->last_seconds = seconds;
            values[set->parameter] = set->value;
        }
    }
    return marks;
}

}  // namespace

std::vector<MetricId> metrics_for_charts(const Model& model, std::span<const MetricId> charts) {
    std::vector<MetricId> metrics(charts.begin(), charts.end());
    for (const MetricId chart : charts) {
        const std::string_view reference = model.metrics[chart].reference;
        if (!reference.empty()) metrics.push_back(index_of(reference, model.metrics));
    }
    std::ranges::sort(metrics);
    metrics.erase(std::ranges::unique(metrics).begin(), metrics.end());
    return metrics;
}

Plot plot_of(const History& history, const Run& run) {
    const Clock clock = run.clock();
    Plot plot{.marks = marks_of(run.script()), .now = clock.seconds_at(run.step())};
    for (std::size_t index = 0; index < history.tracks().size(); ++index) {
        const History::Track& track = history.tracks()[index];
        Plot::Curve curve{.metric = history.metrics()[index], .complete = track.known_from == 0};
        for (const auto [step, value] : track.series.samples()) {
            if (step < run.step()) curve.points.push_back({clock.seconds_at(step), value});
        }
        plot.curves.push_back(std::move(curve));
    }
    return plot;
}

void extend_to_present(Plot& plot, const History& history, const Run& run,
                       const std::stop_token& stop) {
    std::vector<Reading> readings(history.metrics().size());
    if (!run.simulation().measure(history.metrics(), readings, stop)) return;
    for (std::size_t index = 0; index < readings.size(); ++index) {
        if (const Reading value = readings[index])
            plot.curves[index].points.push_back({plot.now, *value});
    }
}

}  // namespace throng
