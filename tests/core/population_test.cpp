#include "format/writer.hpp"
#include "model/chart_catalogue.hpp"
#include "models/registry.hpp"
#include "session/chart_replay.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

namespace throng {
namespace {

Diagram chart_after(const ExperimentFile& experiment, std::string_view key, Step steps) {
    return record_diagram(experiment, index_of(key, all_charts(experiment.model())), steps, 1);
}

double total_of(const Plot::Curve& bars) {
    return std::accumulate(bars.points.begin(), bars.points.end(), 0.0,
                           [](double sum, Vec2 bar) { return sum + bar.y; });
}

TEST(Population, EveryBarOfEveryModelCountsTheAgentsUnderIt) {
    for (const SharedModel& model : all_models()) {
        const ExperimentFile experiment = default_experiment(model);
        Replay run(experiment.script);
        run.seek(20);
        for (ColumnId column = 0; column < model->columns.size(); ++column) {
            SCOPED_TRACE(model->key + ' ' + model->columns[column].key);
            std::vector<double> values;
            run.simulation().for_each_agent(
                [&](const AgentRow& row) {
                    if (const Reading value = row.columns[column]) values.push_back(*value);
                },
                {});
            const Diagram diagram =
                chart_after(experiment, model->columns[column].key + "_histogram", 20);
            ASSERT_EQ(diagram.curves.empty(), values.empty());
            if (values.empty()) continue;
            const Plot::Curve& bars = diagram.curves.front();
            EXPECT_EQ(total_of(bars), static_cast<double>(values.size()));
            for (const Vec2 bar : bars.points) {
                const auto within = [&](double share) {
                    return static_cast<double>(std::ranges::count_if(values, [&](double value) {
                        return std::abs(value - bar.x) < share * bars.bar_width;
                    }));
                };
                EXPECT_THAT(bar.y, testing::AllOf(testing::Ge(within(0.499999)),
                                                  testing::Le(within(0.500001))));
            }
        }
    }
}

TEST(Population, TheMeanOfASpeedsDotsIsTheMetric) {
    const ExperimentFile birds = test::preset("birds");
    Replay run(birds.script);
    run.seek(30);
    const Diagram diagram = chart_after(birds, "speed_against_x", 30);
    EXPECT_EQ(diagram.across.title, "Position x (u)");
    EXPECT_NEAR(total_of(diagram.curves.at(0)) / 60, test::metric(run, "mean_speed"), 1e-3);
    EXPECT_EQ(std::ranges::count(csv_of(diagram), '\n'), 61);
}

TEST(Population, ATypedVelocityMayHaveCapitals) {
    const Diagram diagram =
        chart_after(test::parse(test::rules_file("state Vx = 3\nstate Vy = 4\n"
                                                 "next position = position + [Vx, Vy] * dt\n")),
                    "speed_against_x", 1);
    EXPECT_EQ(diagram.curves.at(0).points.at(0).y, 5);
}

TEST(Population, MeanRatesLieOnKuramotosPlateauAndItsWings) {
    // For a Lorentzian, K r is the root of K (K - 2 spread).
    const ExperimentFile crowd =
        test::preset("fireflies", {"count=1500", "distribution=lorentzian", "sampling=quantiles",
                                   "spread=0.5", "coupling=2", "mean_frequency=3"});
    const Diagram diagram = chart_after(crowd, "mean_rate_against_frequency", 4800);
    const double band = std::numbers::sqrt2;
    ASSERT_EQ(diagram.curves.size(), 2U);
    for (const Plot::Curve& curve : diagram.curves) {
        for (const auto [frequency, rate] : curve.points) {
            const double lead = frequency - 3;
            if (std::abs(std::abs(lead) - band) < 0.1) continue;
            EXPECT_NEAR(rate - 3,
                        std::copysign(std::sqrt(std::max(0.0, lead * lead - band * band)), lead),
                        curve.style == Plot::Style::Theory ? 1e-9 : 0.12)
                << frequency;
        }
    }
    // Beyond six half-widths lies 1 - 2 atan(6) / pi of it.
    EXPECT_EQ(diagram.remark, "158 beyond the axis");
}

TEST(Population, FrequenciesFollowTheirDensityUnlessItIsHidden) {
    ExperimentFile crowd = test::preset("fireflies", {"count=5000", "sampling=quantiles"});
    const Diagram diagram = chart_after(crowd, "frequency_histogram", 0);
    for (std::size_t bar = 0; bar < diagram.curves.at(0).points.size(); ++bar)
        EXPECT_NEAR(diagram.curves[0].points[bar].y, diagram.curves.at(1).points[bar].y, 5);
    crowd.lesson.hide_answers = true;
    EXPECT_EQ(chart_after(crowd, "frequency_histogram", 0).curves.size(), 1U);
}

TEST(Population, ComparedRunsShareTheirBars) {
    const Diagram diagram = chart_after(test::preset("rule-by-rule"), "speed_histogram", 300);
    ASSERT_EQ(diagram.curves.size(), 3U);
    for (const Plot::Curve& curve : diagram.curves) {
        EXPECT_EQ(curve.bar_width, diagram.curves[0].bar_width);
        EXPECT_EQ(curve.points.front().x, diagram.curves[0].points.front().x);
    }
}

TEST(Population, ItsChartsAreSavedByName) {
    const ExperimentFile experiment = test::parse(
        "model = 'vicsek'\nview.charts = ['heading_histogram', 'y_against_neighbours']");
    EXPECT_EQ(chart_of(experiment.model(), experiment.view.charts[1]).label,
              "Position y against neighbours");
    EXPECT_EQ(test::parse(to_toml(experiment)), experiment);
    EXPECT_THAT(to_toml(experiment), testing::StartsWith("format = 2"));
}

}  // namespace
}  // namespace throng
