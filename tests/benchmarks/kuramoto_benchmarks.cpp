#include "timing.hpp"

#include <throng/kuramoto.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace throng::benchmarks {
namespace {

using Topology = KuramotoParameters::Topology;

/// Heun's method in floats, with the C library's sine and cosine: two of each for an oscillator in
/// a step, as in the library.
class PlainKuramoto {
public:
    explicit PlainKuramoto(const Kuramoto& start) : parameters_(start.parameters()) {
        const std::vector<double> phases = start.phases();
        const std::vector<double> frequencies = start.frequencies();
        for (std::size_t id = 0; id < start.size(); ++id) {
            all_.push_back({.phase = static_cast<float>(phases[id]),
                            .frequency = static_cast<float>(frequencies[id])});
        }
        pass([](One& one, float /*pull*/) { return one.phase; });
    }

    void step() {
        const auto h = static_cast<float>(parameters_.time_step);
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        pass([&](One& one, float pull) {
            one.rate = one.frequency + pull;
            return one.phase + h * one.rate;
        });
        pass([&](One& one, float pull) {
            one.phase += h / 2 * (one.rate + one.frequency + pull);
            if (one.phase >= turn) one.phase -= turn;
            return one.phase;
        });
    }

    double coherence() const { return std::hypot(x_, y_); }

private:
    struct One {
        float phase = 0;
        float frequency = 0;
        float rate = 0;
        float cosine = 0;
        float sine = 0;
    };

    template <class Move>
    void pass(const Move& move) {
        const auto pull_x = static_cast<float>(parameters_.coupling * x_);
        const auto pull_y = static_cast<float>(parameters_.coupling * y_);
        double x = 0;
        double y = 0;
        for (One& one : all_) {
            const float phase = move(one, pull_y * one.cosine - pull_x * one.sine);
            x += one.cosine = std::cos(phase);
            y += one.sine = std::sin(phase);
        }
        x_ = x / static_cast<double>(all_.size());
        y_ = y / static_cast<double>(all_.size());
    }

    KuramotoParameters parameters_;
    std::vector<One> all_;
    double x_ = 0;
    double y_ = 0;
};

Kuramoto random_graph(int count, int edges_each) {
    std::vector<Edge> edges(static_cast<std::size_t>(count) * edges_each);
    for (std::size_t index = 0; index < edges.size(); ++index) {
        edges[index] = {index % count, index * 2'654'435'761U % 1'000'003 % count};
    }
    return {{.topology = Topology::Graph}, std::vector<Oscillator>(count), edges};
}

template <class Contender = Kuramoto>
std::string add(const std::string& name, const std::function<Kuramoto()>& make,
                const Conditions& conditions = {}) {
    return add_steps("kuramoto/" + name, conditions, [make](benchmark::State& state) {
        Kuramoto expected = make();
        Contender contender(expected);
        contender.step();
        expected.step();
        require_agreement(state,
                          std::abs(contender.coherence() / expected.coherence() - 1) <= 1e-3);
        contender.step();  // The check has emptied the caches.
        return contender;
    });
}

}  // namespace

void add_kuramoto(Report& report) {
    const auto million = [] { return Kuramoto({.count = 1'000'000}); };
    const auto ring = [](int range) {
        return [range] {
            return Kuramoto({.range = range, .count = 100'000, .topology = Topology::Ring});
        };
    };
    add<PlainKuramoto>("1000/libm", [] { return Kuramoto({.count = 1000}); });
    const std::string plain = add<PlainKuramoto>("1000000/libm", million);
    const std::string tuned = add("1000000/throng", million);
    report.add_ratio({"1,000,000 oscillators: libm loop / Throng", plain, tuned});
    report.add_ratio({"1,000,000 oscillators: libm loop / Throng with AVX2", plain,
                      add("1000000/throng_avx2", million, {.instructions = "avx2"})});
    report.add_ratio({"1,000,000 oscillators: one thread / two", tuned,
                      add("1000000/throng_two_threads", million, {.threads = 2})});
    report.add_ratio({"A ring of 100,000: range 1,000 / range 1",
                      add("100000/ring_1000", ring(1000)), add("100000/ring_1", ring(1))});
    report.add_ratio({"A graph of 10,000: 400,000 edges / 100,000",
                      add("10000/graph_40", [] { return random_graph(10'000, 40); }),
                      add("10000/graph_10", [] { return random_graph(10'000, 10); })});
}

}  // namespace throng::benchmarks
