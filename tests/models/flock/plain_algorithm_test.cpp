// The manual's plain algorithm, compiled from the manual itself and fed from Copy Parameters.

#include "format/parameters_json.hpp"
#include "io/read_file.hpp"
#include "models/flock/parameters.hpp"
#include "support/support.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <complex>

namespace manual {

#include "plain_flock.inc"

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tuning, max_speed, max_force, response_time, time_step,
                                   perception_radius, separation_radius, separation_weight,
                                   alignment_weight, cohesion_weight, boundary_weight, margin,
                                   width, height, crowd_scale, separation_falloff, cap_total_force,
                                   separation_push)

}  // namespace manual

namespace throng {
namespace {

TEST(PlainAlgorithm, TakesTheSameStepsAsTheFlockInEitherUnit) {
    for (const char* const name :
         {"birds", "no-falloff", "pressure", "one-radius", "living-flock"}) {
        const Start start = test::preset(name).script.start;
        for (const TimeUnit unit : {TimeUnit::Second, TimeUnit::Frame}) {
            const manual::Tuning tuning =
                nlohmann::json::parse(parameters_as_json(*start.model, start.parameters, unit));
            const double speed_unit = unit == TimeUnit::Frame ? 60 : 1;
            Flock flock(flock::parameter_table().read(start.parameters));
            std::vector<manual::Boid> plain;
            for (const auto& [position, velocity, id] : flock.boids())
                plain.push_back(
                    {{position.x, position.y}, manual::Vec{velocity.x, velocity.y} / speed_unit});
            for (int step = 0; step < 5; ++step) {
                flock.step();
                manual::step(plain, tuning);
            }
            for (const auto& [position, velocity, id] : flock.boids()) {
                EXPECT_NEAR(abs(plain[id].p - manual::Vec{position.x, position.y}), 0, 0.01)
                    << name;
                EXPECT_NEAR(abs(plain[id].v * speed_unit - manual::Vec{velocity.x, velocity.y}), 0,
                            0.05)
                    << name;
            }
        }
    }
}

TEST(PlainAlgorithm, PerFrameValuesAreTheFamiliarOnes) {
    const Start start = test::preset("living-flock").script.start;
    const auto json =
        nlohmann::json::parse(parameters_as_json(*start.model, start.parameters, TimeUnit::Frame));
    EXPECT_EQ(json["time_unit"], "frame");
    EXPECT_EQ(json["max_speed"], 3.6);
    EXPECT_EQ(json["max_force"], 0.15);
    EXPECT_EQ(json["response_time"], 1);
    EXPECT_EQ(json["perception_radius"], 60);
    EXPECT_EQ(json["boundary"], "turn_back");
}

}  // namespace
}  // namespace throng
