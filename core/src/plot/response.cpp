#include "plot/response.hpp"

#include "math/mean.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace throng {
namespace {

constexpr double recent_seconds = 12;
/// A metric is still moving if it shifts by more than this from one quarter of a hold to the next.
constexpr double settled_drift = 0.03;
constexpr int trace_intervals = 30;

std::span<const Vec2> between(std::span<const Vec2> history, double from, double to) {
    const auto first = std::ranges::lower_bound(history, from, {}, &Vec2::x);
    return {first, std::ranges::upper_bound(first, history.end(), to, {}, &Vec2::x)};
}

std::optional<double> mean(std::span<const Vec2> samples) {
    return mean_over(samples, [](Vec2 sample) { return sample.y; });
}

/// The mean over the second half of a hold, if that half is level.
std::optional<double> settled_value(std::span<const Vec2> history, double from, double to) {
    const auto third = mean(between(history, std::lerp(from, to, 0.5), std::lerp(from, to, 0.75)));
    const auto fourth = mean(between(history, std::lerp(from, to, 0.75), to));
    if (!third || !fourth || std::abs(*third - *fourth) > settled_drift) return std::nullopt;
    return (*third + *fourth) / 2;
}

}  // namespace

Response response_of(const ResponseChart& chart, const Replay& run, std::span<const Vec2> history) {
    const Clock clock = run.clock();
    const double now = clock.seconds_at(run.step());
    Values values = run.script().start.parameters;
    std::map<double, double> settled;
    Response response;
    double held_from = 0;
    const auto end_hold = [&](double held_to) {
        const double place = values[chart.parameter];
        for (const Vec2 sample :
             between(history, std::max(held_from, now - recent_seconds), held_to)) {
            response.recent.push_back({place, sample.y});
        }
        const bool long_enough = held_to - held_from >= chart.settling_seconds(values);
        if (const auto value =
                long_enough ? settled_value(history, held_from, held_to) : std::nullopt)
            settled[place] = *value;
        held_from = held_to;
    };
    for (const Event& event : run.edits()) {
        if (event.step > run.step()) break;

        end_hold(clock.seconds_at(event.step));
        const auto* const set = std::get_if<SetParameter>(&event.change);
        if (set == nullptr) continue;
        values[set->parameter] = set->value;
        if (set->parameter == chart.parameter) continue;
        settled.clear();
        response.recent.clear();
    }
    end_hold(now);
    for (const auto& [place, value] : settled) response.settled.push_back({place, value});
    return response;
}

std::vector<Event> tracing_events(const ResponseChart& chart, const Replay& run) {
    Values values = run.parameters();
    const Range sweep = chart.sweep(values);
    std::vector<Event> events;
    Step step = run.step();
    for (int index = 0; index <= trace_intervals; ++index) {
        const double value = sweep.low + (sweep.high - sweep.low) * index / trace_intervals;
        values[chart.parameter] = value;
        events.push_back({step, SetParameter{chart.parameter, value}});
        // The first value may be a long way from where the run was.
        step += run.clock().steps_in((index == 0 ? 6 : 2.5) * chart.settling_seconds(values));
    }
    events.push_back({step, SetParameter{chart.parameter, run.parameters()[chart.parameter]}});
    return events;
}

}  // namespace throng
