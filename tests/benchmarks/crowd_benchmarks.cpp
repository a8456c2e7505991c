#include "geometry/wkt.hpp"
#include "math/random.hpp"
#include "models/crowd/population.hpp"
#include "models/registry.hpp"
#include "report.hpp"
#include "text/spelling.hpp"

#include <throng/crowd.hpp>
#include <throng/execution.hpp>
#include <throng/spatial_index.hpp>

#include <benchmark/benchmark.h>
#ifdef THRONG_HAS_RVO2
#include <RVO.h>
#endif

#include <algorithm>
#include <chrono>

namespace throng::benchmarks {
namespace {

constexpr CrowdParameters parameters{.radius = 0.25, .jitter = 0};
constexpr int timed_steps = 160;

double seconds_since(std::chrono::steady_clock::time_point started) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

/// One to a square metre, not overlapping, and listed row by row, which suits every cache.
std::vector<Walker> scattered(int count) {
    Random random(1, Purpose("benchmark"), 0);
    GrowingIndex taken;
    std::vector<Walker> walkers;
    while (std::ssize(walkers) < count) {
        const Vec2 place = Vec2{random.fraction(), random.fraction()} * std::sqrt(count);
        bool vacant = true;
        taken.for_each_within(place, 2 * parameters.radius,
                              [&](Neighbour /*other*/) { vacant = false; });
        if (!vacant) continue;
        taken.add(place);
        walkers.push_back(
            {.position = place, .preferred_velocity = random.direction() * parameters.max_speed});
    }
    std::ranges::sort(walkers, {}, [](const Walker& walker) {
        return std::pair(std::floor(walker.position.y / 3), walker.position.x);
    });
    return walkers;
}

template <int Pillars>
class Ours {
public:
    explicit Ours(std::span<const Walker> walkers) : crowd_(parameters, plan()) {
        for (const Walker& walker : walkers) crowd_.add(walker);
    }
    void step() { crowd_.step(); }
    std::vector<Walker> walkers() const { return crowd_.walkers(); }

private:
    /// The nearest pillar is the same however many there are.
    static FloorPlan plan() {
        std::string obstacles;
        for (int pillar = 0; pillar < Pillars; ++pillar) {
            const std::div_t cell = std::div(pillar, 150);
            const Vec2 corner{-20.0 - 3 * cell.quot, 3.0 * cell.rem};
            obstacles += to_wkt(Figure::rectangle({corner, corner + Vec2{1, 1}}));
        }
        return {.obstacles = obstacles};
    }

    Crowd crowd_;
};

#ifdef THRONG_HAS_RVO2
class Rvo2 {
public:
    explicit Rvo2(std::span<const Walker> walkers) {
        const auto single = [](double value) { return static_cast<float>(value); };
        simulator_.setTimeStep(single(parameters.time_step));
        simulator_.setAgentDefaults(single(parameters.perception_radius), parameters.max_neighbours,
                                    single(parameters.time_horizon),
                                    single(parameters.obstacle_time_horizon),
                                    single(parameters.radius), single(parameters.max_speed));
        for (const Walker& walker : walkers) {
            const Vec2 wish = walker.preferred_velocity.value();
            simulator_.setAgentPrefVelocity(
                simulator_.addAgent(
                    RVO::Vector2(single(walker.position.x), single(walker.position.y))),
                RVO::Vector2(single(wish.x), single(wish.y)));
        }
    }
    void step() { simulator_.doStep(); }
    std::vector<Walker> walkers() const {
        std::vector<Walker> all(simulator_.getNumAgents());
        for (std::size_t id = 0; id < all.size(); ++id)
            all[id].velocity = {simulator_.getAgentVelocity(id).x(),
                                simulator_.getAgentVelocity(id).y()};
        return all;
    }

private:
    RVO::RVOSimulator simulator_;
};
#endif

/// A few may differ, where rounding decides who is tenth nearest or whether a pair overlaps.
bool agrees_with_library(std::span<const Walker> stepped, std::span<const Walker> start) {
    Ours<0> library(start);
    library.step();
    std::size_t differing = 0;
    for (const Walker& walker : library.walkers())
        differing += length(walker.velocity - stepped[walker.id].velocity) > 0.002 ? 1 : 0;
    return differing <= start.size() / 1000;
}

template <class Contender>
void time_steps(benchmark::State& state, int count, int threads) {
    set_thread_count(threads);
    set_instruction_set("auto");
    const std::vector<Walker> start = scattered(count);
    for ([[maybe_unused]] const auto iteration : state) {
        const double bytes_before = allocated_bytes();
        Contender contender(start);
        contender.step();
        state.counters["bytes_per_agent"] = (allocated_bytes() - bytes_before) / count;
        if (!agrees_with_library(contender.walkers(), start)) {
            state.SkipWithError("this contender does not take the same step as the library");
            return;
        }
        const auto started = std::chrono::steady_clock::now();
        for (int step = 0; step < timed_steps; ++step) contender.step();
        const double seconds = seconds_since(started) / timed_steps;
        state.SetIterationTime(seconds);
        state.counters[ns_per_agent] = 1e9 * seconds / count;
    }
}

/// A floor of 72 m square with 324 partitions, each lying one way or the other: 1,300 vertices.
std::string warren() {
    Figure floor = Figure::rectangle({{0, 0}, {72, 72}});
    Random random(1, Purpose("benchmark"), 1);
    for (int row = 0; row < 18; ++row) {
        for (int column = 0; column < 18; ++column) {
            const Vec2 middle{2.0 + 4 * column, 2.0 + 4 * row};
            const Vec2 half = random.fraction() < 0.5 ? Vec2{1.5, 0.1} : Vec2{0.1, 1.5};
            floor.rings.push_back(Figure::rectangle({middle - half, middle + half}).rings.front());
        }
    }
    return to_wkt(floor);
}

/// It is ready once the text has been read and every walker has a route.
void time_plan(benchmark::State& state, int threads) {
    constexpr int count = 1000;
    constexpr int steps = 1200;
    set_thread_count(threads);
    set_instruction_set("auto");
    const std::string text = warren();
    const Model& model = crowd_model();
    for ([[maybe_unused]] const auto iteration : state) {
        auto started = std::chrono::steady_clock::now();
        auto scene = std::make_shared<Scene>();
        scene->add(FeatureKind::Room, parse_wkt(text).front());
        Start start{
            .model = &model, .parameters = initial_values(model.parameters), .scene = scene};
        start.parameters[index_of("count", model.parameters)] = count;
        crowd::Engine engine = crowd::populate(start);
        engine.step({});
        state.counters["seconds_until_ready"] = seconds_since(started);
        started = std::chrono::steady_clock::now();
        for (int step = 0; step < steps; ++step) engine.step({});
        const double seconds = seconds_since(started) / steps;
        state.SetIterationTime(seconds);
        state.counters["times_real_time"] = engine.parameters().time_step / seconds;
        state.counters[ns_per_agent] = 1e9 * seconds / count;
    }
}

std::string name_of(const std::string& contender, int count) {
    return "crowd/" + std::to_string(count) + '/' + contender;
}

template <class Contender>
void add(const std::string& contender, int count, int threads = 1) {
    auto* const registered = benchmark::RegisterBenchmark(name_of(contender, count).c_str(),
                                                          time_steps<Contender>, count, threads)
                                 ->UseManualTime()
                                 ->Iterations(1)
                                 ->Unit(benchmark::kMillisecond);
    if (count > 10'000) registered->Repetitions(3);
}

}  // namespace

std::vector<Ratio> register_crowd() {
    for (const int count : {1'000, 10'000, 100'000}) {
        add<Ours<0>>("throng", count);
        add<Ours<0>>("throng_two_threads", count, 2);
#ifdef THRONG_HAS_RVO2
        add<Rvo2>("rvo2", count);
#endif
    }
    add<Ours<1>>("one_far_pillar", 10'000);
    add<Ours<25'000>>("many_far_pillars", 10'000);
    for (const auto& [name, threads] :
         {std::pair{"crowd/plan/throng", 1}, {"crowd/plan/throng_two_threads", 2}}) {
        benchmark::RegisterBenchmark(name, time_plan, threads)
            ->UseManualTime()
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    }
    const auto at_10k = [](const char* contender) { return name_of(contender, 10'000); };
    return {
        {"Crowd of 10,000: RVO2 over Throng (" + instruction_sets().front() + ')', at_10k("rvo2"),
         at_10k("throng"), "5 or more; 3 with AVX2"},
        {"Crowd of 10,000: one thread over two", at_10k("throng"), at_10k("throng_two_threads"),
         "1.6 or more"},
        {"Crowd of 100,000: one thread over two", name_of("throng", 100'000),
         name_of("throng_two_threads", 100'000), "1.6 or more"},
        {"Crowd of 10,000: 100,000 far vertices over 4", at_10k("many_far_pillars"),
         at_10k("one_far_pillar"), "about 1"},
    };
}

}  // namespace throng::benchmarks
