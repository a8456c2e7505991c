#include "experiment/overrides.hpp"
#include "experiment/presets.hpp"
#include "math/random.hpp"
#include "report.hpp"
#include "run/portrait.hpp"
#include "sweep/runner.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <numeric>

namespace throng::benchmarks {
namespace {

constexpr Step ten_minutes = 36'000;

template <class Work>
double nanoseconds_of(const Work& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - started)
        .count();
}

/// To a step at random, and on to the picture and the charts that the window is sent.
void seek(benchmark::State& state) {
    Experiment experiment = load_experiment("birds").experiment;
    apply_overrides({{"count=1000"}}, experiment);
    static Session session(experiment.script);
    session.chart(experiment.view.charts);
    play_to(session, ten_minutes);
    Random random(1, Purpose("seeks"), 0);
    double slowest = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        slowest =
            std::max(slowest, nanoseconds_of([&] {
                         play_to(session, static_cast<Step>(random.between(0, ten_minutes)));
                         benchmark::DoNotOptimize(panes_of(session, experiment.view.settings));
                         benchmark::DoNotOptimize(plot_of(session, Present::Measured));
                     }));
    }
    state.counters["slowest_ms"] = slowest / 1e6;
    state.counters[ns_per_agent] = slowest / 1000;
}

void sweep(benchmark::State& state, int jobs) {
    const SweepPlan plan(load_experiment("birds").experiment);
    std::vector<std::size_t> runs(plan.size() / 3);
    std::iota(runs.begin(), runs.end(), 0);
    for ([[maybe_unused]] const auto iteration : state) {
        state.counters[ns_per_agent] =
            nanoseconds_of([&] { run_sweep(plan, runs, jobs, [](const SweepRow& /*row*/) {}); }) /
            60;
    }
}

}  // namespace

std::vector<Ratio> register_lab() {
    benchmark::RegisterBenchmark("lab/seek", seek)
        ->Iterations(50)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
    for (const int jobs : {1, 2}) {
        benchmark::RegisterBenchmark(("lab/sweep/jobs:" + std::to_string(jobs)).c_str(), sweep,
                                     jobs)
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    }
    return {{"A sweep with two jobs, over one", "lab/sweep/jobs:1", "lab/sweep/jobs:2", "1.7"}};
}

}  // namespace throng::benchmarks
