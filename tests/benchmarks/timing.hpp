#pragma once

#include "report.hpp"

#include <throng/execution.hpp>

#include <benchmark/benchmark.h>

#include <chrono>

namespace throng::benchmarks {

struct Conditions {
    int threads = 1;
    std::string instructions = "auto";
    int timed_steps = 4;
    int iterations = 3;
};

/// Registers a benchmark of `step()`, and returns its name. `make(state)` gives a contender that is
/// warm, and may fail the benchmark if that does not agree with the library.
template <class Make>
std::string add_steps(const std::string& name, std::size_t agents, const Conditions& conditions,
                      const Make& make) {
    if (conditions.instructions != "auto" &&
        std::ranges::count(instruction_sets(), conditions.instructions) == 0)
        return {};
    const auto time = [=](benchmark::State& state) {
        set_thread_count(conditions.threads);
        set_instruction_set(conditions.instructions);
        double seconds = 0;
        for ([[maybe_unused]] const auto iteration : state) {
            auto contender = make(state);
            if (state.error_occurred()) return;
            const auto started = std::chrono::steady_clock::now();
            for (int step = 0; step < conditions.timed_steps; ++step) contender.step();
            const std::chrono::duration<double> elapsed =
                std::chrono::steady_clock::now() - started;
            state.SetIterationTime(elapsed.count() / conditions.timed_steps);
            seconds += elapsed.count() / conditions.timed_steps;
        }
        state.counters[ns_per_agent] =
            1e9 * seconds / static_cast<double>(state.iterations() * agents);
    };
    benchmark::RegisterBenchmark(name.c_str(), time)
        ->UseManualTime()
        ->Iterations(conditions.iterations)
        ->Unit(benchmark::kMillisecond);
    return name;
}

inline constexpr const char* disagreement =
    "this contender does not take the same step as the library";

/// Lets an engine be stepped as the plain contenders are.
template <class Engine>
struct Tuned {
    Engine engine;
    void step() { engine.step({}); }
};

}  // namespace throng::benchmarks
