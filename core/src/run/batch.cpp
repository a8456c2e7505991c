#include "run/batch.hpp"

#include "model/average.hpp"

#include <chrono>
#include <numeric>

namespace throng {
namespace {

constexpr double default_seconds = 20;

}  // namespace

Step default_steps(const Experiment& experiment, const std::stop_token& stop) {
    if (experiment.saved) return experiment.saved->step;
    const Clock clock(experiment.script.start);
    if (!experiment.model().has_end) return clock.steps_in(default_seconds);
    Run run(experiment.script);
    while (!run.ended() && run.step() < clock.steps_in(longest_wait_for_end) && run.advance(stop)) {
    }
    return run.step();
}

std::optional<std::vector<Reading>> measure_all(const Run& run, const std::stop_token& stop) {
    std::vector<MetricId> metrics(run.script().model().metrics.size());
    std::iota(metrics.begin(), metrics.end(), 0);
    std::vector<Reading> readings(metrics.size());
    if (!run.simulation().measure(metrics, readings, stop)) return std::nullopt;
    return readings;
}

void withhold_theory(const Model& model, Theory theory, std::span<Reading> readings) {
    for (MetricId metric = 0; metric < readings.size(); ++metric) {
        if (theory == Theory::Hidden && model.metrics[metric].is_theory) readings[metric].reset();
    }
}

std::optional<BatchResult> run_batch(Run& run, const Batch& batch, FunctionRef<void()> at_each_step,
                                     const std::stop_token& stop) {
    using WallClock = std::chrono::steady_clock;
    const std::vector<Metric>& metrics = run.script().model().metrics;
    std::vector<Average> means(metrics.begin(), metrics.end());
    WallClock::duration stepping{};
    while (true) {
        // Measuring would do this too, and so take it off the clock.
        auto started = WallClock::now();
        if (run.step() < batch.steps) run.simulation().prepare();
        stepping += WallClock::now() - started;

        at_each_step();
        if (run.step() > batch.steps - batch.reading_steps) {
            const auto readings = measure_all(run, stop);
            if (!readings) return std::nullopt;
            for (MetricId metric = 0; metric < means.size(); ++metric)
                means[metric].add((*readings)[metric]);
        }
        if (run.step() >= batch.steps) break;

        started = WallClock::now();
        if (!run.advance(stop)) return std::nullopt;
        stepping += WallClock::now() - started;
    }
    if (stop.stop_requested()) return std::nullopt;

    BatchResult result{.stepping_seconds = std::chrono::duration<double>(stepping).count()};
    for (const Average& mean : means) result.readings.push_back(mean.value());
    return result;
}

}  // namespace throng
