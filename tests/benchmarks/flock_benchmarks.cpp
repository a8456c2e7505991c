#include "models/flock/engine.hpp"
#include "plain_flocks.hpp"
#include "report.hpp"

#include <throng/execution.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <numbers>

namespace throng::benchmarks {
namespace {

constexpr double neighbours = 20;
constexpr int timed_steps = 4;

/// An even flock, one step old, so that every contender starts from boids in cell order.
const flock::Engine& snapshot(int count) {
    static std::map<int, flock::Engine> made;
    if (!made.contains(count)) {
        FlockParameters parameters{.count = count};
        const double area_each = std::numbers::pi * parameters.perception_radius *
                                 parameters.perception_radius / neighbours;
        parameters.width = parameters.height = std::sqrt(count * area_each);
        made.try_emplace(count, parameters, 1).first->second.step({});
    }
    return made.at(count);
}

struct TunedFlock {
    flock::Engine engine;
    void step() { engine.step({}); }
    const flock::Boids& boids() const { return engine.boids(); }
};

/// With every option that acts from outside the three rules.
struct HuntedFlock : TunedFlock {};

flock::Engine with_options(flock::Engine engine) {
    FlockParameters parameters = engine.parameters();
    parameters.leaders = 10;
    parameters.predators = 8;
    parameters.predator_target = PredatorTarget::Nearest;
    parameters.predator_wander = parameters.flee_weight = parameters.field_weight = 1;
    engine.set_parameters(parameters);
    return engine;
}

template <class Contender>
Contender from(const flock::Engine& start) {
    if constexpr (std::is_base_of_v<TunedFlock, Contender>) {
        return {start};
    } else {
        return {start.parameters(), start.boids()};
    }
}

/// Rounding can put a pair on either side of a radius, so a few boids may differ.
bool agrees_with_library(const flock::Boids& boids, flock::Engine expected) {
    expected.step({});
    std::vector<Vec2> velocities(boids.size());
    for (std::uint32_t place = 0; place < boids.size(); ++place)
        velocities[boids.ids[place]] = boids.velocities[place];
    std::uint32_t differing = 0;
    for (std::uint32_t place = 0; place < boids.size(); ++place) {
        const Vec2 error =
            expected.boids().velocities[place] - velocities[expected.boids().ids[place]];
        differing += length(error) > 0.01 ? 1 : 0;
    }
    return differing <= boids.size() / 1000;
}

template <class Contender>
void time_steps(benchmark::State& state, int count, int threads, const std::string& instructions) {
    set_thread_count(threads);
    set_instruction_set(instructions);
    const flock::Engine start =
        std::is_same_v<Contender, HuntedFlock> ? with_options(snapshot(count)) : snapshot(count);
    double seconds = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const double bytes_before = allocated_bytes();
        auto contender = from<Contender>(start);
        contender.step();  // Untimed: this is the step that allocates.
        state.counters["bytes_per_agent"] = (allocated_bytes() - bytes_before) / count;
        if (!agrees_with_library(contender.boids(), start)) {
            state.SkipWithError("this contender does not take the same step as the library");
            return;
        }
        contender.step();  // Untimed: the check has emptied the caches.

        const auto started = std::chrono::steady_clock::now();
        for (int step = 0; step < timed_steps; ++step) contender.step();
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
        state.SetIterationTime(elapsed.count() / timed_steps);
        seconds += elapsed.count() / timed_steps;
    }
    state.counters[ns_per_agent] = 1e9 * seconds / static_cast<double>(state.iterations()) / count;
}

std::string name_of(const std::string& contender, int count) {
    return "flock/" + std::to_string(count) + '/' + contender;
}

template <class Contender>
void add(const std::string& contender, int count, int threads = 1,
         const std::string& instructions = "auto") {
    // At a million, the slow contenders would take most of the run, and no ratio needs them.
    const bool slow = count > 100'000 && !std::is_base_of_v<TunedFlock, Contender>;
    auto* const registered =
        benchmark::RegisterBenchmark(name_of(contender, count).c_str(), time_steps<Contender>,
                                     count, threads, instructions)
            ->UseManualTime()
            ->Iterations(std::clamp(300'000 / count, 1, 30))
            ->Unit(benchmark::kMillisecond);
    if (slow) registered->Repetitions(3);
}

}  // namespace

std::vector<Ratio> register_flock() {
    const bool has_avx2 = std::ranges::count(instruction_sets(), "avx2") > 0;
    for (const int count : {1'000, 10'000, 100'000, 1'000'000}) {
        add<TunedFlock>("throng", count);
        add<TunedFlock>("throng_two_threads", count, 2);
        if (has_avx2) add<TunedFlock>("throng_avx2", count, 1, "avx2");
        add<HuntedFlock>("throng_options", count);
        add<ScalarGridFlock>("scalar_grid", count);
        add<NanoflannFlock>("nanoflann", count);
    }
    const auto at_100k = [](const char* contender) { return name_of(contender, 100'000); };
    const auto at_1m = [](const char* contender) { return name_of(contender, 1'000'000); };
    const std::string best = " (" + instruction_sets().front() + ')';
    return {
        {"Flock of 100,000: scalar grid over Throng" + best, at_100k("scalar_grid"),
         at_100k("throng"), "8 or more"},
        {"Flock of 100,000: scalar grid over Throng (avx2)", at_100k("scalar_grid"),
         at_100k("throng_avx2"), "8 or more"},
        {"Flock of 100,000: nanoflann over Throng" + best, at_100k("nanoflann"), at_100k("throng"),
         "15 or more"},
        {"Flock of 100,000: nanoflann over Throng (avx2)", at_100k("nanoflann"),
         at_100k("throng_avx2"), "15 or more"},
        {"Flock of 100,000: one thread over two", at_100k("throng"), at_100k("throng_two_threads"),
         "1.6 or more"},
        {"Flock of 1,000,000: one thread over two", at_1m("throng"), at_1m("throng_two_threads"),
         "1.6 or more"},
        {"Flock of 1,000: options on over off", name_of("throng_options", 1'000),
         name_of("throng", 1'000), "2 or less"},
        {"Flock of 100,000: options on over off", at_100k("throng_options"), at_100k("throng"),
         "2 or less"},
        {"Time for each boid: 1,000,000 over 100,000", at_1m("throng"), at_100k("throng"),
         "1.5 or less"},
    };
}

}  // namespace throng::benchmarks
