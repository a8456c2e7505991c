// A fit must find the parameters that made some tracks, by way of an exported table.

#include "fit/misfit.hpp"
#include "fit/verdict.hpp"
#include "format/writer.hpp"
#include "math/exponential.hpp"
#include "math/random.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

#include <iostream>

namespace throng {
namespace {

using testing::Contains;
using testing::HasSubstr;

Fit fit_of(const ExperimentFile& model, const Start& recording,
           const std::vector<std::pair<std::string, Range>>& ranges, const Names& metrics) {
    Fit fit{model.script, recording};
    for (const auto& [key, range] : ranges)
        fit.unknowns.push_back({index_of(key, model.model().parameters), range});
    for (const std::string_view key : metrics)
        fit.metrics.push_back(index_of(key, recording.model->metrics));
    return fit;
}

Start film_of(const std::string& preset, const std::vector<std::string>& changes,
              std::uint64_t seed, Step steps) {
    Script script = test::preset(preset, changes).script;
    script.start.seed = seed;
    return test::imported(test::trajectories_of(script, steps)).loaded.experiment.script.start;
}

TEST(Fit, MisfitIsChiSquaredWhenTheModelIsRightHoweverItsMetricsGoTogether) {
    Random random(1, Purpose("misfit"), 0);
    const auto draw = [&] {
        const auto normal = [&] { return normal_quantile(random.between(1e-9, 1)); };
        const double shared = normal();
        return std::vector{shared, 2 * shared + 0.2 * normal(), 30 * normal()};
    };
    int within = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        std::vector<std::vector<double>> runs(12);
        std::ranges::generate(runs, draw);
        within += Scatter(runs).misfit(draw()) < 7.815 ? 1 : 0;
    }
    EXPECT_NEAR(within / 4000.0, 0.95, 0.012);
    EXPECT_NEAR(chi_squared_quantile(0.95, 1), 3.841, 0.1);
    EXPECT_NEAR(chi_squared_quantile(0.995, 3), 12.84, 0.15);
}

TEST(Fit, VicseksNoiseIsInItsRangeNearlyAlwaysAndTheRangeIsNarrow) {
    const std::vector<std::string> small{"count=36", "size=3"};
    int covered = 0;
    double widths = 0;
    for (int trial = 0; trial < 20; ++trial) {
        const double noise = 0.5 + 0.15 * trial;
        const Start film =
            film_of("vicsek", {small[0], small[1], "noise=" + exact(noise)}, 1000 + trial, 480);
        const FitResult result = run_fit(
            fit_of(test::preset("vicsek", small), film, {{"noise", {0, 6}}}, {"polarisation"}), 2);
        const Range range = result.estimates[0].range.value_or(Range{-6, 0});
        covered += range.contains(noise) ? 1 : 0;
        widths += range.high - range.low;
    }
    std::cout << covered << " of 20, in ranges " << widths / 20 << " wide\n";
    EXPECT_GE(covered, 16);
    EXPECT_LT(widths / 20, 1.2);
}

/// Whether both weights were in their ranges, and both were decided.
bool recovers_two_weights(int trial) {
    Random random(trial, Purpose("true weights"), 0);
    const std::array truth{random.between(0.4, 2), random.between(0.4, 2)};
    const Start film = film_of(
        "birds", {"alignment_weight=" + exact(truth[0]), "cohesion_weight=" + exact(truth[1])},
        1000 + trial, 1200);
    const Fit fit = fit_of(test::preset("birds"), film,
                           {{"alignment_weight", {0, 4}}, {"cohesion_weight", {0, 4}}},
                           {"polarisation", "mean_speed", "nearest_distance"});
    const FitResult result = run_fit(fit, 2);
    bool recovered = true;
    for (std::size_t weight = 0; weight < 2; ++weight) {
        const auto [range, is_decided] = result.estimates[weight];
        std::cout << truth.at(weight) << " in " << (range ? in_round_figures(*range) : "nothing")
                  << (weight == 0 ? "; " : "\n");
        recovered = recovered && is_decided && range.value().contains(truth.at(weight));
    }
    return recovered;
}

TEST(Fit, TwoWeightsOfAFlockAreRecovered) {
    EXPECT_TRUE(recovers_two_weights(0));
}

TEST(Fit, DISABLED_TwoWeightsAreInTheirRangesNearlyAlways) {
    int recovered = 0;
    for (int trial = 0; trial < 20; ++trial) recovered += recovers_two_weights(trial) ? 1 : 0;
    std::cout << recovered << " of 20\n";
    EXPECT_GE(recovered, 16);
}

/// The tracks were made with another alignment and cohesion, for which separation cannot make up.
TEST(Fit, OneLuckyPointAmongManyIsNoFit) {
    const Start film = test::preset("mystery").script.start;
    int refused = 0;
    for (const std::uint64_t seed : {1, 100, 200, 300}) {
        Fit fit = fit_of(test::preset("birds", {"count=40"}), film, {{"separation_weight", {0, 4}}},
                         {"polarisation", "mean_speed", "nearest_distance"});
        fit.model.start.seed = seed;
        const std::optional<Range> range = run_fit(fit, 2).estimates[0].range;
        refused += range ? 0 : 1;
        // One that passes by chance must not look precise.
        EXPECT_TRUE(!range || range->high - range->low > 1) << seed;
    }
    EXPECT_GE(refused, 3);
}

class SmallFit : public testing::Test {
protected:
    ExperimentFile model = test::preset("vicsek", {"count=25", "size=2.5"});
    Start film = film_of("vicsek", {"count=25", "size=2.5", "noise=2"}, 99, 300);
};

TEST_F(SmallFit, SaysWhenTheDataDoNotDecideAndWhenNothingFits) {
    // The speed is in the tracks, and the radius hardly is once all see all.
    const FitResult vague =
        run_fit(fit_of(test::preset("vicsek", {"count=25", "size=2.5", "noise=2"}), film,
                       {{"stride", {0.01, 0.06}}, {"radius", {1, 3}}}, {"mean_speed"}),
                2);
    EXPECT_TRUE(vague.estimates[0].is_decided && vague.estimates[0].range.value().contains(0.03));
    EXPECT_FALSE(vague.estimates[1].is_decided);
    EXPECT_THAT(vague.remarks, Contains(HasSubstr("The data do not decide radius")));

    const FitResult hopeless =
        run_fit(fit_of(model, film, {{"noise", {4, 6}}}, {"polarisation"}), 2);
    EXPECT_FALSE(hopeless.fits || hopeless.estimates[0].range);
    EXPECT_NEAR(hopeless.best().values[0], 4, 0.5);
    EXPECT_THAT(hopeless.remarks, Contains(HasSubstr("No value fits")));

    EXPECT_THAT(run_fit(fit_of(test::preset("vicsek", {"count=50"}), film, {{"noise", {1, 1.5}}},
                               {"polarisation"}),
                        2)
                    .remarks,
                Contains(HasSubstr("The model has 50 agents and the recording 25")));
}

TEST_F(SmallFit, IsTheSameWhateverTheJobsAndCanBeSavedOrCancelled) {
    const Fit fit = fit_of(model, film, {{"noise", {0, 6}}}, {"polarisation", "mean_speed"});
    const ExperimentFile fitted = fitted_experiment(model, fit, run_fit(fit, 1));
    EXPECT_EQ(fitted, fitted_experiment(model, fit, run_fit(fit, 5)));
    EXPECT_EQ(test::parse(to_toml(fitted)), fitted);

    const std::stop_source stop;
    EXPECT_THROW(run_fit(fit, 2,
                         {stop.get_token(),
                          [&](double share) {
                              if (share > 0.05) stop.request_stop();
                          }}),
                 Cancelled);
}

/// Frames fall between its steps, and it has no measure of its own.
TEST(Fit, TypedRulesAreFittedAtAnyFrameRate) {
    std::string table = "id,frame,x,y\n";
    for (int frame = 0; frame < 50; ++frame)
        table += "1," + std::to_string(frame) + ',' + exact(1.7 * frame / 25) + ",0\n";
    const Start film =
        test::imported(table, {{intake::Topic::FrameRate, "25"}}).loaded.experiment.script.start;
    const ExperimentFile rules = test::parse(test::rules_file(
        "slider v = 1 from 0 to 5\nrate position = [v, 0]\n", "[parameters]\ncount = 1\n"));
    const FitResult result = run_fit(fit_of(rules, film, {{"v", {0, 5}}}, {"mean_speed"}), 2);
    EXPECT_NEAR(result.best().values[0], 1.7, 0.004);
    EXPECT_TRUE(result.estimates[0].range.value().contains(1.7));
}

TEST_F(SmallFit, MistakesAreNamed) {
    const auto refusal = [](const Fit& fit) { return test::refusal_of([&] { run_fit(fit, 1); }); };
    EXPECT_THAT(refusal(fit_of(model, film, {{"start", {0, 1}}}, {"milling"})),
                HasSubstr("not a number"));
    EXPECT_THAT(refusal(fit_of(model, film, {{"noise", {2, 1}}}, {"milling"})),
                HasSubstr("lower value to a higher"));
    EXPECT_THAT(refusal(fit_of(model, film, {{"noise", {0, 1}}}, {"density"})),
                HasSubstr("the recording has no density"));
    EXPECT_THAT(refusal(fit_of(model, film, {{"count", {0, 1}}}, {"nearest_distance"})),
                HasSubstr("the model had no nearest_distance"));
    EXPECT_THAT(refusal(fit_of(test::preset("fireflies"), film, {{"noise", {0, 1}}}, {"milling"})),
                HasSubstr("agents move about"));
}

}  // namespace
}  // namespace throng
