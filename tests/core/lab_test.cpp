// Rewinding, comparing and setting up sweeps, below the window.

#include "experiment/overrides.hpp"
#include "format/writer.hpp"
#include "math/random.hpp"
#include "models/registry.hpp"
#include "plot/diagram.hpp"
#include "session/chart_replay.hpp"
#include "session/session_view.hpp"
#include "support/support.hpp"

#include <throng/sweep.hpp>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::uint64_t hash_of(const Session& session, RunId run = 0) {
    return session.run(run).simulation().state_hash();
}

SetParameter flock(std::string_view key, double value) {
    return test::set(*find_model("flock"), key, value);
}

void arrive(Session& session) {
    while (session.destination()) session.advance();
}

TEST(Rewind, ASeekInTenMinutesOfAThousandBoidsTakesFewStepsAndGivesTheSameHash) {
    Session session(test::preset("birds", {"count=1000", "width=4000", "height=3000"}).script);
    session.chart({0});
    std::map<Step, std::uint64_t> straight;
    for (const Step step : {1, 59, 12'345, 20'000, 35'999, 36'000}) {
        play_to(session, step);
        if (step == 20'000) session.apply(Act{0});
        straight[step] = hash_of(session);
    }
    for (const Step step : {12'345, 35'999, 1, 20'000, 59, 36'000}) {
        session.head_for(step);
        EXPECT_LT(step - session.step(), 260);
        arrive(session);
        EXPECT_EQ(hash_of(session), straight[step]) << step;
        EXPECT_EQ(session.reach(), 36'000);
    }
}

TEST(Rewind, CheckpointsOfAllTheRunsStayWithinTheBudget) {
    Session session(test::preset("birds", {"count=500"}).comparison(), 200'000);
    const auto bytes = [&] {
        std::size_t sum = 0;
        for (const WatchedRun& each : session.runs()) sum += each.run.checkpoint_bytes();
        return sum;
    };
    play_to(session, 1500);
    EXPECT_GT(bytes(), 90'000);
    EXPECT_LE(bytes(), 200'000);
    session.apply(AddRun{});
    EXPECT_LE(bytes(), 200'000);
    session.set_checkpoint_budget(50'000);
    EXPECT_LE(bytes(), 50'000);
    play_to(session, 1000);
    EXPECT_EQ(hash_of(session, 1), test::hash_after(session.run().script(), 1000));
}

TEST(Rewind, AnEditInThePastStartsANewFutureAndUndoBringsBackTheOld) {
    Session session(test::preset("birds").script);
    session.chart({0});
    play_to(session, 900);
    const std::uint64_t old_end = hash_of(session);
    play_to(session, 300);
    const Plot old_plot = plot_of(session, Present::Unmeasured);
    EXPECT_EQ(old_plot.latest, 15);

    const Edit edit = flock("cohesion_weight", 2);
    UndoRecord undo_record = session.apply(edit);
    EXPECT_EQ(session.reach(), 300);
    play_to(session, 900);
    EXPECT_NE(hash_of(session), old_end);

    session.undo(edit, undo_record);
    arrive(session);
    EXPECT_EQ(plot_of(session, Present::Unmeasured), old_plot);
    play_to(session, session.reach());
    EXPECT_EQ(hash_of(session), old_end);
}

RC_GTEST_PROP(Compare, AnyEditsUndosAndSeeksSaveAndReplayAlikeInEveryRun, (std::uint64_t seed)) {
    Random random(seed, Purpose("edits"), 0);
    const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.fraction() * static_cast<double>(count));
    };
    ExperimentFile experiment = test::preset("birds", {"count=12", "pointer_weight=0.5"});
    Session live(experiment.comparison(), 30'000 * (1 + pick(20)));
    live.chart({0});
    std::vector<std::pair<Edit, UndoRecord>> stack;
    std::size_t done = 0;
    for (int turn = 0; turn < 25; ++turn) {
        play_to(live, live.step() + static_cast<Step>(pick(2) * pick(300)));
        const RunId run = pick(live.runs().size());
        const std::array<Edit, 8> edits{
            Act{0},
            Restart{pick(3)},
            flock("variation", random.fraction()),
            SetInOneRun{run, flock("variation", random.fraction())},
            SetInOneRun{run, flock("count", static_cast<double>(5 + pick(20)))},
            SetInOneRun{run, flock("time_step", 0.02)},
            NameRun{run, "a \"name\""},
            live.runs().size() + pick(2) < 3 ? Edit(AddRun{run}) : Edit(RemoveRun{run})};
        const std::size_t choice = pick(17);
        if (choice < 9) {
            const Edit& edit = edits[std::min(choice, edits.size() - 1)];
            stack.resize(done++);
            stack.emplace_back(edit, live.apply(edit));
        } else if (choice < 12 && done > 0) {
            --done;
            live.undo(stack[done].first, stack[done].second);
        } else if (choice < 14 && done < stack.size()) {
            live.redo(stack[done].first, stack[done].second);
            ++done;
        } else if (choice < 16) {
            live.head_for(static_cast<Step>(pick(1500)));
        } else {
            live.point_at(random.direction() * 500.0);
        }
        arrive(live);
    }
    experiment.set_comparison(live.comparison());
    experiment.saved = live.saved();
    RC_ASSERT(test::parse(to_toml(experiment)) == experiment);

    const std::vector<Pane> panes = panes_of(live, experiment.view.settings);
    Session replay(experiment.comparison());
    replay.chart({0});
    play_to(replay, live.step());
    for (RunId run = 0; run < panes.size(); ++run) {
        RC_ASSERT(test::hash_after(live.run(run).script(), live.step()) == hash_of(live, run));
        RC_ASSERT(panes_of(replay, experiment.view.settings)[run].frame.layers ==
                  panes[run].frame.layers);
    }
    play_to(live, live.reach());
    play_to(replay, live.step());
    RC_ASSERT(plot_of(replay, Present::Measured) == plot_of(live, Present::Measured));
}

TEST(Compare, AnEditThatOneRunCannotTakeIsMadeInNone) {
    Session session(
        test::parse("model = 'pursuit'\n[[variants]]\nset = { count = 3 }").comparison());
    EXPECT_THAT(test::refusal_of([&] { session.apply(RemoveAgent{3}); }), HasSubstr("3"));
    EXPECT_TRUE(session.run().script().events.empty());
}

TEST(Compare, ThePresetsShowWhatTheirNotesSay) {
    const auto late_means = [](const ExperimentFile& experiment, std::string_view metric) {
        std::vector<double> means;
        for (const Plot::Curve& curve :
             record_diagram(experiment, index_of(metric, experiment.model().charts), 2400, 6)
                 .curves) {
            means.push_back(0);
            for (const Vec2 point : std::span(curve.points).last(200))
                means.back() += point.y / 200;
        }
        return means;
    };
    using testing::Gt;
    using testing::Lt;
    EXPECT_THAT(late_means(test::preset("rule-by-rule"), "polarisation"),
                ElementsAre(Lt(0.25), Gt(0.7), Gt(0.85)));
    const auto spacing = late_means(test::preset("rule-by-rule"), "nearest_distance");
    EXPECT_LT(spacing[2], 0.85 * spacing[1]);
    EXPECT_THAT(late_means(test::preset("falloff-or-not"), "polarisation"),
                ElementsAre(Gt(0.85), Gt(0.85)));
    EXPECT_THAT(late_means(test::preset("falloff-or-not"), "touching"),
                ElementsAre(Lt(0.1), Gt(0.2)));
    EXPECT_THAT(late_means(test::preset("falloff-or-not", {"cohesion_weight=1.5"}), "touching"),
                ElementsAre(Gt(0.7), Gt(0.7)));
}

TEST(LabFiles, MistakesAreNamed) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"[[variants]]\n[[variants]]\n[[variants]]", ":4: at most 2 variants"},
             {"[[variants]]\nset = { time_step = 0.1 }", "share their time step"},
             {"[[variants]]\ncount = 3", "belongs inside set"},
             {"[[variants]]\n[[events]]\nstep = 1\nrun = 'C'\naction = 'scatter'",
              ":5: run = \"C\": there is no such run"},
             {"[[variants]]\n[saved]\nstep = 0\nvariant_hashes = []", "one for each"},
             {"[sweep]\nseconds = 1\nvary.count = '1:9:0'", "other than 0"},
             {"[sweep]\nseconds = 1\nvary.count = '9:1:1'", "never gets from 9 to 1"},
             {"[sweep]\nseconds = 1\nvary.count = '1:9:0.5'", "whole number"},
             {"[sweep]\nseconds = 1\nvary.count = [2, 2]", "2 comes twice"},
             {"[sweep]\nseconds = 1\nvary.margin = '0:1:0,1'", "decimal comma"},
             {"[sweep]\nseconds = 1\nvary.margin = '0:1:1e-300'", "the limit is 1,000,000"},
             {"[sweep]\nseconds = 1\nrepeats = 500001\nvary.count = [1, 2]", "1,000,002 runs"},
             {"[sweep]\nseconds = 1\naverage_last = 2\nvary.count = 1", "no last 2 s"},
             {"[sweep]\nseconds = 1\nvary.boundary = 'wrap to torus by 1'", "list its values"},
             {"[sweep]\nseconds = 1\nvary = {}", "varies nothing"}}) {
        EXPECT_THAT(test::refusal_of([&] { test::parse("model = 'flock'\n" + text); }),
                    HasSubstr(message));
    }
}

TEST(LabFiles, ARangeHasTheValuesThatSomeoneWouldType) {
    const Model& model = *find_model("kuramoto");
    const auto values = [&](std::string_view text) {
        return parse_axis(model, index_of("coupling", model.parameters), text).values;
    };
    EXPECT_THAT(values("0:1:0.1"), ElementsAre(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1));
    EXPECT_THAT(values("-0.3 to 0.15 by 0.1"), ElementsAre(-0.3, -0.2, -0.1, 0, 0.1));
    EXPECT_THAT(values("1:0.5:-0.25"), ElementsAre(1, 0.75, 0.5));
    EXPECT_THAT(values(" 3, 1e-3,2"), ElementsAre(3, 0.001, 2));
}

TEST(LabFiles, ASweepWarnsThatItOverridesAValueWhoseNameIsACapital) {
    Experiment experiment = Experiment::from_rules(
        "slider K = 1 from 0 to 4\nnext position = position + [K, 0] * dt\nmeasure rate = K\n");
    experiment.set({{"K", 3.0}});
    EXPECT_THAT(sweep(experiment, {.vary = {{"K", {1.0, 2.0}}}, .steps = 1}).warnings,
                testing::Contains(HasSubstr("the value given to K has no effect")));
}

TEST(LabFiles, SetChangesAComparedValueOnlyInTheRunThatIsNamed) {
    ExperimentFile experiment = test::preset("rule-by-rule");
    EXPECT_THAT(test::refusal_of([&] { apply_overrides({{"cohesion_weight=2"}}, experiment); }),
                HasSubstr("compares runs that differ in cohesion_weight"));
    apply_overrides({{"cohesion_weight=2"}, 9, 1}, experiment);
    const SettingId cohesion = flock("cohesion_weight", 0).parameter;
    EXPECT_EQ(experiment.variants[0].script.start.parameters[cohesion], 2);
    EXPECT_EQ(experiment.variants[1].script.start.parameters[cohesion], 0.8);
    EXPECT_EQ(experiment.variants[1].script.start.seed, 9);
}

}  // namespace
}  // namespace throng
