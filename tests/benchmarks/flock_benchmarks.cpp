#include "format/presets.hpp"
#include "model/clock.hpp"
#include "models/flock/engine.hpp"
#include "models/flock/parameters.hpp"
#include "plain_flocks.hpp"
#include "timing.hpp"

#include <functional>
#include <numbers>

namespace throng::benchmarks {
namespace {

using flock::Engine;

/// A flock for every contender to start from, which is made when first wanted.
class Snapshot {
public:
    explicit Snapshot(std::function<Engine()> make) : make_(std::move(make)) {}
    const Engine& engine() const { return *made_ ? **made_ : made_->emplace(make_()); }

private:
    std::function<Engine()> make_;
    std::shared_ptr<std::optional<Engine>> made_ = std::make_shared<std::optional<Engine>>();
};

/// At 20 neighbours each, and one step old, so that the boids are in cell order.
Snapshot even(int count, FlockParameters parameters = {}) {
    const double radius = parameters.perception_radius;
    parameters.count = count;
    parameters.width = std::sqrt(count * std::numbers::pi * radius * radius / 20);
    parameters.height = parameters.width;
    return Snapshot([parameters] {
        Engine engine(parameters, 1);
        engine.step({});
        return engine;
    });
}

/// Any predators then leave, since the plain contenders know only the three rules and the edge.
Snapshot after_a_minute(const std::string& preset) {
    return Snapshot([preset] {
        const Start start = load_experiment(preset).experiment.script.start;
        FlockParameters parameters = flock::parameter_table().read(start.parameters);
        Engine engine(parameters, start.seed);
        for (Step left = Clock(start).steps_in(60); left > 0; --left) engine.step({});
        parameters.predators = 0;
        engine.set_parameters(parameters);
        return engine;
    });
}

struct TunedFlock : Tuned<Engine> {
    explicit TunedFlock(const Engine& start) : Tuned{start} {}
    const flock::Boids& boids() const { return engine.boids(); }
};

/// Rounding can put a pair on either side of a radius, so a few boids may differ.
bool agrees_with_library(const flock::Boids& boids, Engine expected) {
    expected.step({});
    const std::vector<std::uint32_t> places = boids.places_by_id();
    std::uint32_t differing = 0;
    for (std::uint32_t place = 0; place < boids.size(); ++place) {
        const Boid boid = expected.boids()[place];
        differing += length(boid.velocity - boids.velocities[places[boid.id]]) > 0.01 ? 1 : 0;
    }
    return differing <= boids.size() / 1000;
}

template <class Contender = TunedFlock>
std::string add(const std::string& name, const Snapshot& snapshot,
                const Conditions& conditions = {}) {
    return add_steps("flock/" + name, conditions, [snapshot](benchmark::State& state) {
        const Engine& start = snapshot.engine();
        const double bytes_before = allocated_bytes();
        Contender contender(start);
        contender.step();
        state.counters[bytes_each] = (allocated_bytes() - bytes_before) / start.boids().size();
        require_agreement(state, agrees_with_library(contender.boids(), start));
        contender.step();  // The check has emptied the caches.
        return contender;
    });
}

void add_even_flocks(Report& report) {
    const Snapshot large = even(100'000);
    const std::string tuned = add("100000/throng", large);
    const std::string plain = add<ScalarGridFlock>("100000/scalar_grid", large, {.iterations = 2});
    report.add_ratio({"100,000 boids: scalar grid / Throng", plain, tuned});
    report.add_ratio({"100,000 boids: scalar grid / Throng with AVX2", plain,
                      add("100000/throng_avx2", large, {.instructions = "avx2"})});
    report.add_ratio({"100,000 boids: nanoflann / Throng",
                      add<NanoflannFlock>("100000/nanoflann", large, {.iterations = 1}), tuned});
    report.add_ratio({"100,000 boids: one thread / two", tuned,
                      add("100000/throng_two_threads", large, {.threads = 2})});
    report.add_figure({"Bytes for each of 100,000 boids", tuned, bytes_each});

    const Snapshot huge = even(1'000'000);
    const std::string huge_plain =
        add<ScalarGridFlock>("1000000/scalar_grid", huge, {.iterations = 1, .repetitions = 5});
    report.add_ratio({"1,000,000 boids: scalar grid / Throng on two threads", huge_plain,
                      add("1000000/throng_two_threads", huge, {.threads = 2, .iterations = 1})});
    report.add_ratio({"1,000,000 boids: scalar grid / Throng on two threads with AVX2", huge_plain,
                      add("1000000/throng_two_threads_avx2", huge,
                          {.threads = 2, .instructions = "avx2", .iterations = 1})});
    report.add_ratio(
        {"1,000,000 boids / 100,000", add("1000000/throng", huge, {.iterations = 1}), tuned});

    constexpr FlockParameters options{.leaders = 10,
                                      .predators = 8,
                                      .predator_wander = 1,
                                      .predator_target = PredatorTarget::Nearest,
                                      .flee_weight = 1,
                                      .field_weight = 1};
    report.add_ratio({"100,000 boids: with leaders, predators and the current / without",
                      add("100000/throng_options", even(100'000, options)), tuned});
    const Snapshot small = even(1000);
    const Conditions often{.iterations = 30};
    report.add_ratio({"1,000 boids: with leaders, predators and the current / without",
                      add("1000/throng_options", even(1000, options), often),
                      add("1000/throng", small, often)});
    // Too small to report, and so quick enough for a test that they agree.
    add<ScalarGridFlock>("1000/scalar_grid", small);
    add<NanoflannFlock>("1000/nanoflann", small);
    add<AllPairsFlock>("1000/all_pairs", small);
}

void add_presets(Report& report) {
    const Snapshot clumped = after_a_minute("murmuration");
    report.add_ratio({"`murmuration`, clumped: scalar grid / Throng",
                      add<ScalarGridFlock>("murmuration/scalar_grid", clumped),
                      add("murmuration/throng", clumped, {.iterations = 10})});
    const Snapshot birds = after_a_minute("birds");
    const Conditions often{.timed_steps = 600, .iterations = 5};
    report.add_ratio({"`birds`: all pairs / Throng",
                      add<AllPairsFlock>("birds/all_pairs", birds, often),
                      add("birds/throng", birds, often)});
}

}  // namespace

void add_flock(Report& report) {
    add_even_flocks(report);
    add_presets(report);
}

}  // namespace throng::benchmarks
