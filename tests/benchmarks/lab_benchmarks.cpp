#include "experiment/overrides.hpp"
#include "format/presets.hpp"
#include "math/random.hpp"
#include "session/session_view.hpp"
#include "sweep/runner.hpp"
#include "timing.hpp"

#include <numeric>

namespace throng::benchmarks {
namespace {

constexpr const char* slowest_ms = "slowest_ms";

/// To steps at random, and on to the picture and the charts that the window is sent.
double seek(benchmark::State& state) {
    constexpr Step ten_minutes = 36'000;
    constexpr int seeks = 50;
    ExperimentFile experiment = load_experiment("birds").experiment;
    apply_overrides({{"count=1000"}}, experiment);
    static Session session(experiment.script);
    session.chart(experiment.view.charts);
    play_to(session, ten_minutes);
    Random random(1, Purpose("seeks"), 0);
    std::array<double, seeks> seconds{};
    for (double& taken : seconds) {
        taken = seconds_for([&] {
            play_to(session, static_cast<Step>(random.between(0, ten_minutes)));
            benchmark::DoNotOptimize(panes_of(session, experiment.view.settings));
            benchmark::DoNotOptimize(plot_of(session, Present::Measured));
        });
    }
    state.counters[slowest_ms] = 1000 * std::ranges::max(seconds);
    return std::reduce(seconds.begin(), seconds.end()) / seeks;
}

std::string add_sweep(int jobs) {
    const auto measure = [jobs](benchmark::State& /*state*/) {
        const SweepPlan plan(load_experiment("birds").experiment);
        std::vector<std::size_t> runs(plan.size() / 3);
        std::iota(runs.begin(), runs.end(), 0);
        return seconds_for([&] { run_sweep(plan, runs, jobs, [](const SweepRow& /*row*/) {}); });
    };
    return add_timing("lab/sweep/jobs:" + std::to_string(jobs),
                      {.threads = jobs, .iterations = 1, .repetitions = 5}, measure);
}

/// A chain of additions takes a cycle for each.
double one_cycle(benchmark::State& /*state*/) {
    constexpr int links = 10'000'000;
    const auto add_up = [] {
        std::uint64_t sum = 0;
#pragma GCC unroll 16
        for (int link = 0; link < links; ++link) {
            sum += sum;
            asm volatile("" : "+r"(sum));
        }
    };
    return seconds_for(add_up) / links;
}

}  // namespace

void add_lab(Report& report) {
    add_timing("processor/cycle", {.iterations = 1}, &one_cycle);
    report.add_ratio({"121 runs of `birds`: one job / two", add_sweep(1), add_sweep(2)});
    report.add_figure({"Milliseconds for the slowest of 50 seeks in ten minutes of 1,000 boids",
                       add_timing("lab/seek", {.iterations = 1, .repetitions = 3}, &seek),
                       slowest_ms});
}

}  // namespace throng::benchmarks
