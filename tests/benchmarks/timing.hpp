#pragma once

#include "report.hpp"

#include <throng/execution.hpp>

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <optional>

namespace throng::benchmarks {

struct Conditions {
    int threads = 1;
    std::string instructions = "auto";
    int timed_steps = 4;
    int iterations = 3;
    /// For one so slow that the usual number would take most of the run.
    std::optional<int> repetitions;
};

/// count_instructions.py finds the timed work by this name.
template <class Work>
[[gnu::noinline]] double seconds_for(const Work& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

/// Registers a benchmark, and returns its name. `measure(state)` returns the seconds that count.
template <class Measure>
std::string add_timing(const std::string& name, const Conditions& conditions,
                       const Measure& measure) {
    if (conditions.instructions != "auto" &&
        std::ranges::count(instruction_sets(), conditions.instructions) == 0)
        return name;
    const auto time = [=](benchmark::State& state) {
        set_thread_count(conditions.threads);
        set_instruction_set(conditions.instructions);
        for ([[maybe_unused]] const auto iteration : state) {
            const double seconds = measure(state);
            if (state.error_occurred()) return;
            state.SetIterationTime(seconds);
        }
    };
    auto* const registered = benchmark::RegisterBenchmark(name.c_str(), time)
                                 ->UseManualTime()
                                 ->Iterations(conditions.iterations)
                                 ->Unit(benchmark::kMillisecond);
    if (conditions.repetitions) registered->Repetitions(*conditions.repetitions);
    return name;
}

/// The same for one `step()`. `make(state)` gives a contender that is warm.
template <class Make>
std::string add_steps(const std::string& name, const Conditions& conditions, const Make& make) {
    return add_timing(name, conditions, [steps = conditions.timed_steps, make](auto& state) {
        auto contender = make(state);
        const auto take_steps = [&] {
            for (int step = 0; step < steps; ++step) contender.step();
        };
        state.counters["steps"] = steps;
        return seconds_for(take_steps) / steps;
    });
}

inline void require_agreement(benchmark::State& state, bool agrees) {
    if (!agrees) state.SkipWithError("this contender does not give the library's result");
}

/// The counter of a contender's memory, working memory included.
inline constexpr const char* bytes_each = "bytes_each";

inline double allocated_bytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Lets an engine be stepped as the plain contenders are.
template <class Engine>
struct Tuned {
    Engine engine;
    void step() { engine.step({}); }
};

}  // namespace throng::benchmarks
