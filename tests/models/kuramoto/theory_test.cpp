// Measurement against the exact results.

#include "models/registry.hpp"
#include "plot/plot.hpp"
#include "run/batch.hpp"
#include "session/session.hpp"
#include "session/session_view.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <throng/kuramoto.hpp>

#include <gtest/gtest.h>

#include <numbers>

namespace throng {
namespace {

using std::numbers::pi;

struct Settled {
    double coherence;
    double predicted;
    double critical;
    double locked;
};

/// Means over seconds 80 to 100, at 20,000 quantile-sampled oscillators.
Settled settle(const std::string& distribution, double coupling) {
    Replay run(test::preset("threshold", {"count=20000", "distribution=" + distribution,
                                          "coupling=" + exact(coupling)})
                   .script);
    double sum = 0;
    for (run.seek(4800); run.step() < 6000; run.advance()) sum += test::metric(run, "coherence");
    return {sum / 1200, test::metric(run, "predicted_coherence"),
            test::metric(run, "critical_coupling"), test::metric(run, "locked_fraction")};
}

constexpr double allowed_error = 0.02;

TEST(KuramotoTheory, NormalFrequencies) {
    const double critical = 0.5 * std::sqrt(8 / pi);
    for (const auto& [multiple, coherence] :
         {std::pair{1.25, 0.712}, {1.5, 0.850}, {2.0, 0.937}, {3.0, 0.976}}) {
        const Settled settled = settle("normal", multiple * critical);
        EXPECT_NEAR(settled.critical, critical, 1e-12);
        EXPECT_NEAR(settled.predicted, coherence, 0.001);
        EXPECT_NEAR(settled.coherence, coherence, allowed_error);
        EXPECT_NEAR(settled.locked,
                    std::erf(multiple * critical * coherence / (0.5 * std::numbers::sqrt2)),
                    allowed_error);
    }
}

TEST(KuramotoTheory, LorentzianFrequencies) {
    for (const double coupling : {1.25, 2.0, 4.0}) {
        const Settled settled = settle("lorentzian", coupling);
        EXPECT_NEAR(settled.critical, 1, 1e-12);
        EXPECT_NEAR(settled.predicted, std::sqrt(1 - 1 / coupling), 1e-9);
        EXPECT_NEAR(settled.coherence, std::sqrt(1 - 1 / coupling), allowed_error);
    }
}

TEST(KuramotoTheory, UniformFrequencies) {
    // When all lock with the fastest at this angle, r = (angle / sin + cos) / 2.
    for (const double angle : {1.0, 0.5}) {
        const double coherence = (angle / std::sin(angle) + std::cos(angle)) / 2;
        const Settled settled = settle("uniform", 0.5 / (coherence * std::sin(angle)));
        EXPECT_NEAR(settled.critical, 2 / pi, 1e-12);
        EXPECT_NEAR(settled.predicted, coherence, 0.001);
        EXPECT_NEAR(settled.coherence, coherence, allowed_error);
    }
}

/// r = I1(x) / I0(x) with x = 2 coupling r / noise². Bessel's functions are from tables.
TEST(KuramotoTheory, IdenticalNoisyOscillators) {
    for (const auto& [x, coherence] :
         {std::pair{2.0, 1.590637 / 2.279585}, {5.0, 24.33564 / 27.23987}}) {
        const Script script =
            test::preset("threshold", {"count=5000", "spread=0", "noise=0.8",
                                       "coupling=" + exact(x * 0.64 / (2 * coherence))})
                .script;
        EXPECT_NEAR(test::metric(Replay(script), "critical_coupling"), 0.64, 1e-12);
        EXPECT_NEAR(test::metric(Replay(script), "predicted_coherence"), coherence, 1e-4);
        EXPECT_NEAR(test::settled(script, "coherence", 80, 30), coherence, 0.01);
    }
}

TEST(KuramotoTheory, LorentzianFrequenciesWithALag) {
    for (const double lag : {-0.5, 1.0}) {
        const Script script = test::preset("threshold", {"count=5000", "distribution=lorentzian",
                                                         "coupling=4", "lag=" + exact(lag)})
                                  .script;
        const double coherence = std::sqrt(1 - 1 / (4 * std::cos(lag)));
        EXPECT_NEAR(test::metric(Replay(script), "critical_coupling"), 1 / std::cos(lag), 1e-6);
        EXPECT_NEAR(test::metric(Replay(script), "predicted_coherence"), coherence, 1e-6);
        EXPECT_NEAR(test::settled(script, "coherence", 50, 20), coherence, 0.01);
    }
}

TEST(KuramotoTheory, BelowCriticalCoherenceIsOfOrderOneOverRootCount) {
    for (const std::string distribution : {"normal", "lorentzian", "uniform"}) {
        const Settled settled = settle(distribution, 0.3);
        EXPECT_EQ(settled.predicted, 0);
        EXPECT_LT(settled.coherence, 3 / std::sqrt(20'000));
        EXPECT_LT(settled.locked, allowed_error);
    }
}

TEST(KuramotoTheory, IsWithheldWhereItDoesNotApply) {
    for (const std::string change : {"lag=0.1", "noise=0.1", "topology=ring"}) {
        const Replay run(test::preset("fireflies", {change}).script);
        EXPECT_TRUE(std::isnan(test::metric(run, "critical_coupling")) &&
                    std::isnan(test::metric(run, "predicted_coherence")))
            << change;
    }
}

/// A session on `threshold` that charts coherence against coupling.
struct Bench {
    Bench() { session.chart({chart}); }

    std::vector<Vec2> settled_points() const {
        const Plot plot = plot_of(session, Present::Unmeasured);
        const auto& curves = plot.panels.front().curves;
        const auto found = std::ranges::find(curves, Plot::Style::Settled, &Plot::Curve::style);
        return found != curves.end() ? found->points : std::vector<Vec2>();
    }
    void hold(std::string_view key, double value, Step steps) {
        session.apply(test::set(*find_model("kuramoto"), key, value));
        for (Step step = 0; step < steps; ++step) session.advance();
    }

    Session session{test::preset("threshold").script};
    ChartId chart = index_of("coherence_against_coupling", find_model("kuramoto")->charts);
};

TEST(KuramotoTheory, TheTracedCurveLiesOnTheoryAndIsPacedToTakeUnderTwentySeconds) {
    Bench bench;
    bench.session.apply(TraceCurve{bench.chart});
    const double speed = bench.session.hurry().value();
    while (bench.session.hurry()) bench.session.advance();
    EXPECT_LT(bench.session.run().clock().seconds_at(bench.session.run().step()) / speed, 20);

    int compared = 0;
    for (const auto [coupling, coherence] : bench.settled_points()) {
        const Replay at(test::preset("threshold", {"coupling=" + exact(coupling)}).script);
        if (coupling < 1.5 * test::metric(at, "critical_coupling")) continue;
        EXPECT_NEAR(coherence, test::metric(at, "predicted_coherence"), 0.05) << coupling;
        ++compared;
    }
    EXPECT_EQ(compared, 19);
}

TEST(KuramotoTheory, ADragLeavesNoDotUntilItRestsAndAnotherParameterWipesThem) {
    Bench bench;
    for (int hundredths = 1; hundredths <= 240; hundredths += 4)
        bench.hold("coupling", hundredths / 100.0, 10);
    EXPECT_LT(test::metric(bench.session.run(), "coherence"), 0.9);
    EXPECT_TRUE(bench.settled_points().empty());

    bench.hold("coupling", 2.4, 420);
    ASSERT_EQ(bench.settled_points().size(), 1);
    EXPECT_NEAR(bench.settled_points().front().y, 0.976, allowed_error);
    bench.hold("spread", 1, 10);
    EXPECT_TRUE(bench.settled_points().empty());
}

TEST(KuramotoTheory, NothingIsPredictedWhileAFrequencyIsSetByHand) {
    Replay run(test::preset("fireflies").script);
    const double predicted = test::metric(run, "predicted_coherence");
    const std::size_t frequency = index_of("frequency", run.script().model().agent_fields);
    run.record(ChangeAgent{0, frequency, 50.0});
    run.advance();
    EXPECT_TRUE(std::isnan(test::metric(run, "predicted_coherence")));
    run.record(ChangeAgent{0, frequency, {}});
    run.advance();
    EXPECT_EQ(test::metric(run, "predicted_coherence"), predicted);
}

TEST(KuramotoTheory, ARingKeepsOnlyTheTwistsThatAreStable) {
    for (const auto& [range, twist, kept] :
         {std::tuple{1, 19, true}, {1, 21, false}, {5, 4, true}, {5, 6, false}}) {
        Replay run(test::preset("twisted-ring", {"range=" + std::to_string(range),
                                                 "twist=" + std::to_string(twist)})
                       .script);
        EXPECT_EQ(test::metric(run, "winding"), twist);
        run.seek(12'000);
        EXPECT_EQ(test::metric(run, "winding") == twist, kept) << range << ' ' << twist;
    }
}

TEST(KuramotoTheory, TwoClocksSettleHalfATurnApartAndReturnAfterAPush) {
    Replay run(test::preset("two-clocks").script);
    for (int push = 0; push < 3; ++push) {
        EXPECT_GT(test::metric(run, "coherence"), 0.01);
        run.seek(run.step() + 1200);
        EXPECT_LT(test::metric(run, "coherence"), 1e-4);
        run.record(Act{0});
    }
}

TEST(KuramotoTheory, IdenticalLockedOscillatorsTurnSlowerByCouplingTimesSineOfLag) {
    for (const std::string preset : {"honeycomb", "network", "twisted-ring", "fireflies"}) {
        Replay run(
            test::preset(preset, {"start=aligned", "spread=0", "coupling=2", "lag=0.4"}).script);
        run.seek(60);
        EXPECT_NEAR(test::metric(run, "mean_phase"), 3 - 2 * std::sin(0.4), 1e-4) << preset;
        EXPECT_EQ(test::metric(run, "locked_fraction"), 1);
    }
}

TEST(KuramotoTheory, NoiseSpreadsPhasesAsABrownianWalk) {
    for (const double time_step : {1.0 / 60, 1.0}) {
        Kuramoto crowd({.coupling = 0,
                        .noise = 0.8,
                        .spread = 0,
                        .time_step = time_step,
                        .count = 100'000,
                        .start = KuramotoParameters::Start::Aligned});
        for (int step = 0; step < std::lround(2 / time_step); ++step) crowd.step();
        EXPECT_NEAR(crowd.coherence(), std::exp(-0.8 * 0.8 * 2 / 2), 0.008);
    }
}

}  // namespace
}  // namespace throng
