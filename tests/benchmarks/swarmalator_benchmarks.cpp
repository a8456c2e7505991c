#include "models/swarmalators/engine.hpp"
#include "timing.hpp"

namespace throng::benchmarks {
namespace {

using swarmalators::Engine;

constexpr int count = 2000;

enum class Trigonometry : std::uint8_t { ForEachPair, ForEachAgent };

/// The equations as written, in floats, one pair at a time.
template <Trigonometry Where>
class PlainSwarm {
public:
    explicit PlainSwarm(const Engine& start) : parameters_(start.parameters()), all_(count) {
        for (std::uint32_t id = 0; id < count; ++id) {
            const swarmalators::Swarm& swarm = start.swarm();
            all_[id] = {static_cast<float>(swarm.positions[id].x),
                        static_cast<float>(swarm.positions[id].y),
                        static_cast<float>(to_radians(swarm.phases[id]))};
        }
    }

    void step() {
        for (One& one : all_) {
            one.cosine = std::cos(one.phase);
            one.sine = std::sin(one.phase);
        }
        const std::vector<One> before = all_;
        for (One& self : all_) move(self, before);
    }

    Vec2 position(std::uint32_t id) const { return {all_[id].x, all_[id].y}; }

private:
    struct One {
        float x = 0;
        float y = 0;
        float phase = 0;
        float cosine = 0;
        float sine = 0;
    };

    void move(One& self, std::span<const One> others) const {
        constexpr bool by_pair = Where == Trigonometry::ForEachPair;
        const auto liking = static_cast<float>(parameters_.phase_attraction);
        One rate;
        for (const One& other : others) {
            const float x = other.x - self.x;
            const float y = other.y - self.y;
            const float nearness = 1 / std::max(std::sqrt(x * x + y * y),
                                                static_cast<float>(swarmalators::least_distance));
            const float cosine = by_pair ? std::cos(other.phase - self.phase)
                                         : other.cosine * self.cosine + other.sine * self.sine;
            const float sine = by_pair ? std::sin(other.phase - self.phase)
                                       : other.sine * self.cosine - other.cosine * self.sine;
            const float pull = nearness * (1 + liking * cosine - nearness);
            rate.x += x * pull;
            rate.y += y * pull;
            rate.phase += sine * nearness;
        }
        const auto share = static_cast<float>(parameters_.time_step / count);
        self.x += share * rate.x;
        self.y += share * rate.y;
        self.phase += share * static_cast<float>(parameters_.coupling) * rate.phase;
    }

    swarmalators::Parameters parameters_;
    std::vector<One> all_;
};

Tuned<Engine> tuned(benchmark::State& /*state*/) {
    Tuned<Engine> swarm{{{.count = count, .time_step = 0.1}, 1}};
    swarm.step();
    return swarm;
}

template <Trigonometry Where>
PlainSwarm<Where> plain(benchmark::State& state) {
    Tuned<Engine> expected = tuned(state);
    PlainSwarm<Where> swarm(expected.engine);
    expected.step();
    swarm.step();
    double furthest = 0;
    for (std::uint32_t id = 0; id < count; ++id)
        furthest =
            std::max(furthest, length(swarm.position(id) - expected.engine.swarm().positions[id]));
    require_agreement(state, furthest <= 1e-5);
    return swarm;
}

}  // namespace

void add_swarmalators(Report& report) {
    const Conditions once{.timed_steps = 2, .iterations = 1};
    const std::string best = add_steps("swarmalators/2000/throng", {}, &tuned);
    const std::string by_pair =
        add_steps("swarmalators/2000/plain", once, &plain<Trigonometry::ForEachPair>);
    report.add_ratio({"2,000 swarmalators: plain loop / Throng", by_pair, best});
    report.add_ratio(
        {"2,000 swarmalators: plain loop / Throng with AVX2", by_pair,
         add_steps("swarmalators/2000/throng_avx2", {.instructions = "avx2"}, &tuned)});
    report.add_ratio(
        {"2,000 swarmalators: loop without trigonometry / Throng",
         add_steps("swarmalators/2000/plain_products", once, &plain<Trigonometry::ForEachAgent>),
         best});
}

}  // namespace throng::benchmarks
