#include "format/writer.hpp"
#include "homework/changes.hpp"
#include "model/counterparts.hpp"
#include "models/registry.hpp"
#include "session/chart_replay.hpp"
#include "session/retyping.hpp"
#include "support/support.hpp"
#include "sweep/figure.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Retyping : public testing::Test {
protected:
    ExperimentFile apply(const ExperimentFile& before, const std::string& text,
                         const std::vector<RunId>& runs = {0}) {
        ExperimentFile after =
            retyped(before, runs, before.model().source.value().language->compile(text), warnings);
        EXPECT_EQ(test::parse(to_toml(after)), after);
        return after;
    }

    Warnings warnings;
};

TEST_F(Retyping, SlidersKeepTheirValuesUnlessTheTextOverrulesThem) {
    const ExperimentFile before = test::parse(test::rules_file(
        "slider a = 1 from 0 to 9\nslider b = 1 from 0 to 9\nslider c "
        "= 1 from 0 to 9\nslider gone = 1 from 0 to 9",
        "seed = 4\nparameters = {a = 5, b = 6, c = 7, count = "
        "12}\nevents = [{step = 3, set.a = 8}, {step = 9, set.a = 0}]\nsaved.step = 5"));
    const ExperimentFile after =
        apply(before,
              "slider new = 3 from 0 to 9\nslider c = 1 from 0 to 2\nslider b "
              "= 2 from 0 to 9\nslider a = 1 from 0 to 20");
    EXPECT_THAT(std::span(after.script.start.parameters).first(5), ElementsAre(3, 1, 2, 8, 12));
    EXPECT_EQ(after.script.start.seed, 4);
    EXPECT_TRUE(after.script.events.empty());
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("still to come"), HasSubstr("c can no longer be 7")));
}

TEST_F(Retyping, ChartsSweepsAndListedAgentsFollowTheirNamesAndALossIsTold) {
    const std::string slider = "slider a = 1 from 0 to 9\n";
    const ExperimentFile before = test::parse(
        test::rules_file(slider + "state u = 0\nstate w = 0\nmeasure m = a\nmeasure hidden = a",
                         "view = {charts = ['w_histogram', 'm'], pinned = ['a']}\nsweep = {vary.a "
                         "= '1, 2', seconds = 1, metric = 'm'}\nagents = [{u = 3, w = 4}]"));
    const ExperimentFile after =
        apply(before, "slider z = 0 from 0 to 1\n" + slider +
                          "state w = 0\nmeasure new = 1\nmeasure hidden = a\nmeasure m = a");
    EXPECT_THAT(to_toml(after),
                testing::AllOf(HasSubstr(R"(charts = ["w_histogram", "m", "new"])"),
                               HasSubstr(R"(pinned = ["a"])"), HasSubstr(R"(vary.a = "1, 2")"),
                               HasSubstr(R"(metric = "m")"), HasSubstr("\nw = 4")));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("values of u have gone")));
    EXPECT_FALSE(apply(after, "state w = 0").sweep);
    EXPECT_THAT(warnings.back(), HasSubstr("sweep no longer fits"));
}

TEST_F(Retyping, OneOfTwoRunsCanHaveAnotherTextAndTheirChartsAreShared) {
    const ExperimentFile before = test::parse(
        test::rules_file("slider a = 1 from 0 to 9\nmeasure m = a", "variants = [{set.a = 2}]"));
    const Diagram diagram = record_diagram(
        apply(before, "measure other = 0\nslider a = 1 from 0 to 9\nmeasure m = 10 * a", {1}), 0, 2,
        1);
    ASSERT_EQ(diagram.curves.size(), 2);
    EXPECT_EQ(diagram.curves[0].points.back().y, 1);
    EXPECT_EQ(diagram.curves[1].points.back().y, 20);
}

TEST_F(Retyping, HomeworkSaysThatTheRulesWereChanged) {
    const ExperimentFile task = test::parse(test::rules_file("slider a = 1 from 0 to 9"));
    ExperimentFile work = apply(task, "slider a = 1 from 0 to 9\nmeasure m = a");
    work.script.start.parameters[0] = 3;
    EXPECT_EQ(changes_in(work, &task), "rules; a 1 to 3");
}

TEST_F(Retyping, ATextMustKeepTheSliderThatEachStudentIsDealt) {
    const ExperimentFile task =
        test::parse(test::rules_file("slider a = 1 from 0 to 9", "personal.vary.a = '2, 8'"));
    for (const char* text : {"slider b = 1 from 0 to 9", "slider a = 1 from 0 to 5"})
        EXPECT_THAT([&] { apply(task, text); },
                    testing::ThrowsMessage<InputError>(HasSubstr("gets their own a")));
    EXPECT_EQ(apply(task, "slider a = 1 from 0 to 20").lesson.personal, task.lesson.personal);
}

TEST(TypedRules, ADraftWithMistakesIsSavedAndIsNotRun) {
    ExperimentFile experiment = test::preset("typed-flock");
    experiment.draft = {"a = (\"\"\" \\ '' “\n", 1};
    const Loaded opened = parse_experiment(to_toml(experiment), "f");
    EXPECT_EQ(opened.experiment, experiment);
    EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("has not been applied")));
}

TEST(TypedRules, ShareSlidersAndChartsWithABuiltInModelByName) {
    const ExperimentFile typed = test::preset("typed-vicsek", {"noise=2.5"});
    const Start beside = start_beside(typed.script.start, find_model("vicsek"));
    EXPECT_EQ(beside.parameters[index_of("noise", beside.model->parameters)], 2.5);
    EXPECT_EQ(same_chart(typed.model(), 0, *beside.model),
              index_of("polarisation", beside.model->charts));
}

TEST(TypedRules, ASweepDrawsTheTheoryAndGoesOnPastARunThatStops) {
    const SweepPlan plan(
        test::parse(test::rules_file("slider k = 1 from 0 to 3\nstate u = 1\nrate u = -k * u + 0 / "
                                     "(k - 2)\nmeasure m = mean(all, u)\ntheory m = exp(-k * time)",
                                     "sweep = {vary.k = '1, 2, 3', seconds = 1}")));
    SweepResults results(plan);
    std::vector<std::string> failures;
    gather_rows(plan, {},
                [&](const SweepRow& row) {
                    results.add(row);
                    if (!row.failure.empty()) failures.push_back(row.failure);
                },
                {});
    EXPECT_THAT(failures, ElementsAre(HasSubstr("k = 2, seed 1) has no results")));
    const Diagram diagram = diagram_of(results, {});
    ASSERT_EQ(diagram.curves.back().style, Plot::Style::Theory);
    for (const Plot::Curve& curve : diagram.curves) {
        ASSERT_EQ(curve.points.size(), 2);
        for (const auto [k, m] : curve.points) EXPECT_NEAR(m, std::exp(-k), 1e-7);
    }
    EXPECT_THAT(test::refusal_of([] {
                    test::parse(test::rules_file("", "sweep = {vary.count = '1, 2', seconds = 1}"));
                }),
                HasSubstr("no metric"));
}

}  // namespace
}  // namespace throng
