#include "models/vicsek/engine.hpp"
#include "timing.hpp"

#include <numbers>

namespace throng::benchmarks {

/// As many neighbours as the flock's, and as far in a step for their radius.
void add_vicsek(Report& report) {
    for (const auto& [count, spelt] : {std::pair{1'000, "1,000"}, {100'000, "100,000"}}) {
        const vicsek::Parameters parameters{
            .stride = 0.04, .count = count, .size = std::sqrt(count * std::numbers::pi / 20)};
        const auto make = [parameters](benchmark::State& /*state*/) {
            Tuned<vicsek::Engine> particles{{parameters, 1}};
            for (int step = 0; step < 3; ++step) particles.step();
            return particles;
        };
        const std::string size = std::to_string(count);
        report.add_ratio(
            {spelt + std::string(" of Vicsek's particles / as many boids"),
             add_steps("vicsek/" + size + "/throng", {.iterations = count > 1000 ? 3 : 30}, make),
             "flock/" + size + "/throng"});
    }
}

}  // namespace throng::benchmarks
