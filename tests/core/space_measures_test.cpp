// The spatial measures, against all pairs and against closed forms.

#include "math/random.hpp"
#include "run/batch.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>
#include <numeric>
#include <ranges>
#include <thread>

namespace throng {
namespace {

using measure::Configuration;
using measure::Effort;

/// Over 40 by 30, each going its own way.
Configuration gas(std::uint64_t seed, std::uint32_t count, bool is_torus) {
    Configuration agents;
    if (is_torus) agents.topology.period = Vec2{40, 30};
    Random random(seed, Purpose("gas"), 0);
    while (agents.size() < count) {
        const double x = random.between(0, 40);
        agents.positions.push_back({x, random.between(0, 30)});
        agents.velocities.push_back(random.direction());
    }
    return agents;
}

double distance_in(const Configuration& agents, std::uint32_t a, std::uint32_t b) {
    return length(agents.topology.offset(agents.positions[a], agents.positions[b]));
}

RC_GTEST_PROP(Space, ClustersAreThoseOfAllPairs, (std::uint64_t seed, bool is_torus)) {
    const Configuration agents = gas(seed, *rc::gen::inRange(1U, 200U), is_torus);
    const double link = 0.2 * std::pow(200, Random(seed, Purpose("link"), 0).fraction());
    std::vector<std::uint32_t> names(agents.size());
    std::iota(names.begin(), names.end(), 0);
    for (std::uint32_t a = 0; a < agents.size(); ++a) {
        for (std::uint32_t b = 0; b < a; ++b) {
            if (distance_in(agents, a, b) <= link)
                std::ranges::replace(names, +names[a], +names[b]);
        }
    }
    std::map<double, double> expected;
    for (std::uint32_t name = 0; name < agents.size(); ++name) {
        if (const auto size = std::ranges::count(names, name); size > 0)
            ++expected[static_cast<double>(size)];
    }
    measure::ClusterSizes clusters;
    clusters.add(agents, link);
    std::map<double, double> found;
    for (const auto [size, count] : clusters.curve()) found[size] = count;
    RC_ASSERT(found == expected);
}

TEST(Space, NearestDistancesAreThoseOfAllPairsInAClumpAndRoundIt) {
    for (const bool is_torus : {false, true}) {
        Configuration agents = gas(1, 600, is_torus);
        for (Vec2& position : std::span(agents.positions).first(200))
            position = Vec2{1, 1} + position * 1e-6;
        const std::vector<float> found = measure::nearest_distances(agents);
        for (std::uint32_t own = 0; own < agents.size(); ++own) {
            double nearest = 100;
            for (std::uint32_t other = 0; other < agents.size(); ++other) {
                if (other != own) nearest = std::min(nearest, distance_in(agents, own, other));
            }
            ASSERT_NEAR(found[own] / nearest, 1, 1e-6) << own;
        }
    }
}

TEST(Space, AGasThatShrinksIsStillUncorrelatedFarOut) {
    measure::PairCorrelation pairs;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Configuration agents = gas(seed, 200, false);
        for (Vec2& position : agents.positions) position = position * (seed < 100 ? 1 : 0.25);
        pairs.add(agents, Effort::Thorough);
    }
    EXPECT_NEAR(pairs.curve().back().y, 1, 0.1);
}

TEST(Space, PairCorrelationCountsEveryPair) {
    const Configuration agents = gas(1, 500, true);
    measure::PairCorrelation pairs;
    pairs.add(agents, Effort::Thorough);
    const std::vector<Vec2> curve = pairs.curve();
    const double width = 2 * curve.front().x;
    for (const auto [middle, g] : curve) {
        double count = 0;
        for (std::uint32_t a = 0; a < 500; ++a) {
            for (std::uint32_t b = 0; b < a; ++b)
                count += std::abs(distance_in(agents, a, b) - middle) < width / 2 ? 1 : 0;
        }
        EXPECT_NEAR(g, count / (500 * 499 / 2.0) * 1200 / (2 * std::numbers::pi * middle * width),
                    1e-9);
    }
}

TEST(Space, AGasHasNoStructureWithEdgesOrWithoutAndWhenPairsAreSampled) {
    for (const auto& [count, is_torus] : {std::pair{400, true}, {400, false}, {30'000, true}}) {
        measure::PairCorrelation pairs;
        measure::NumberFluctuations numbers;
        for (int seed = 0; seed < (count > 400 ? 10 : 400); ++seed) {
            const Configuration agents = gas(seed, count, is_torus);
            pairs.add(agents, Effort::Quick);
            numbers.add(agents);
        }
        for (const auto [distance, g] : pairs.curve() | std::views::drop(10))
            EXPECT_NEAR(g, 1, 0.05) << count << " at " << distance;
        EXPECT_GT(numbers.curve().size(), 5);
        for (const auto [mean, deviation] : numbers.curve()) {
            if (mean <= 100) {
                EXPECT_NEAR(deviation / std::sqrt(mean), 1, 0.07) << count << " at " << mean;
            }
        }
    }
}

/// A plane wave of direction has C(r) = J0(k r), which first falls to 0 at 2.405 / k.
TEST(Space, VelocityCorrelationOfAWaveIsBessels) {
    const double wave_number = 2 * std::numbers::pi / 20;
    const auto bessel = [](double x) {
        double sum = 0;
        for (int part = 0; part < 64; ++part)
            sum += std::cos(x * std::cos(std::numbers::pi * (part + 0.5) / 64));
        return sum / 64;
    };
    for (const std::uint32_t count : {1500, 100'000}) {
        Configuration agents = gas(2, count, true);
        for (std::uint32_t id = 0; id < count; ++id)
            agents.velocities[id] = Vec2{7, 1} + direction_at(agents.positions[id].x / 20) * 3;
        measure::VelocityCorrelation correlation;
        correlation.add(agents, Effort::Thorough);
        EXPECT_GT(correlation.curve().back().x, 12);
        for (const auto [distance, value] : correlation.curve())
            EXPECT_NEAR(value, bessel(wave_number * distance), 0.03) << count << " at " << distance;
        EXPECT_NEAR(correlation.correlation_length().value(), 2.405 / wave_number, 0.15);
    }
}

/// A walk whose heading keeps a share c of itself at each step (Kareiva and Shigesada, 1983).
TEST(Space, DisplacementAcrossATorusIsThatOfAPersistentWalk) {
    Replay run(
        test::preset("vicsek", {"count=3000", "radius=0.001", "size=20", "stride=0.5", "noise=1"})
            .script);
    const SpaceSurvey survey({.only = SpatialChart::MeanSquaredDisplacement});
    const std::vector<Vec2> curve = run_batch(run, {.steps = 1024, .space = survey}, [] {})
                                        .value()
                                        .space.value()
                                        .curve(SpatialChart::MeanSquaredDisplacement, run.clock());
    ASSERT_EQ(curve.size(), 20);
    const double c = std::sin(0.5) / 0.5;
    for (const auto [seconds, squared] : curve) {
        const double n = 60 * seconds;
        const double exact =
            0.25 * (n * (1 + c) / (1 - c) - 2 * c * (1 - std::pow(c, n)) / ((1 - c) * (1 - c)));
        EXPECT_NEAR(squared / exact, 1, 0.05) << n;
    }
}

TEST(Space, AllOnOneSpotGiveNoNonsense) {
    for (const std::uint32_t count : {1, 2, 5000}) {
        Configuration agents = gas(3, count, false);
        std::ranges::fill(agents.positions, Vec2{1e6, 2});
        measure::PairCorrelation pairs;
        measure::VelocityCorrelation velocities;
        measure::NumberFluctuations numbers;
        measure::ClusterSizes clusters;
        pairs.add(agents, Effort::Quick);
        velocities.add(agents, Effort::Quick);
        numbers.add(agents);
        clusters.add(agents, 1);
        EXPECT_TRUE(pairs.curve().empty() && numbers.curve().empty());
        for (const Vec2 point : velocities.curve()) EXPECT_TRUE(std::isfinite(length(point)));
        EXPECT_THAT(clusters.curve(), testing::ElementsAre(Vec2{static_cast<double>(count), 1}));
    }
}

/// With no velocities of their own, the survey takes a step, which here is of minutes.
TEST(Space, ASurveyThatIsStoppedWhileItStepsAddsNothing) {
    const std::string text = test::rules_file("state a = 0\nnext a = sum(others, distance)",
                                              "parameters.count = 400000");
    const Replay run(test::parse(text).script);
    SpaceSurvey survey({.effort = Effort::Quick});
    const std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        stop.request_stop();
    });
    survey.add(run.script().model(), run.simulation(), stop.get_token());
    for (const SpatialMeasure& each : spatial_measures)
        EXPECT_TRUE(survey.curve(each.chart, run.clock()).empty()) << each.key;
}

TEST(Space, ThoseWithNoReachAreLinkedAtTheirSpacingHoweverWide) {
    const std::string text =
        test::rules_file("state a = 0", "parameters = {count = 4, width = 4000, height = 4000}");
    const Replay run(test::parse(text).script);
    SpaceSurvey survey({.only = SpatialChart::ClusterSizes});
    survey.add(run.script().model(), run.simulation(), {});
    EXPECT_EQ(survey.link(), 2000);
}

}  // namespace
}  // namespace throng
