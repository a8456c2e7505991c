#include "math/random.hpp"
#include "plot/axis_scale.hpp"
#include "plot/plot.hpp"
#include "session/session.hpp"
#include "session/session_view.hpp"
#include "support/random_edits.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace throng {
namespace {

/// A session on `birds` that charts two metrics.
struct Bench {
    explicit Bench(const Script& script = test::preset("birds").script) : session(script) {
        session.chart({0, 3});
    }

    void play(Step steps) {
        for (Step step = 0; step < steps; ++step) session.advance();
    }
    void arrive() {
        while (session.destination()) session.advance();
    }
    SetParameter set(std::string_view key, double value) const {
        return test::set(script().model(), key, value);
    }

    const Script& script() const { return session.run().script(); }
    Step step() const { return session.run().step(); }
    std::uint64_t hash() const { return session.run().simulation().state_hash(); }
    Plot plot() const { return plot_of(session, Present::Unmeasured); }
    std::vector<Layer> picture() const {
        return session.run()
            .simulation()
            .draw(initial_values(script().model().view_settings), session.past())
            .layers;
    }

    Session session;
};

TEST(Session, UndoingALiveParameterAppendsItsOldValueAndGoesOn) {
    Bench bench;
    bench.play(50);
    const Edit edit = bench.set("cohesion_weight", 2);
    UndoRecord undo_record = bench.session.apply(edit);
    bench.play(50);
    bench.session.undo(edit, undo_record);
    EXPECT_EQ(bench.step(), 100);
    EXPECT_EQ(bench.script().events,
              (std::vector<Event>{{50, bench.set("cohesion_weight", 2)},
                                  {100, bench.set("cohesion_weight", 0.8)}}));
}

TEST(Session, UndoingAScatterGoesBackAndRedoReturns) {
    Bench bench;
    bench.play(700);
    const std::uint64_t before = bench.hash();
    UndoRecord undo_record = bench.session.apply(Act{0});
    bench.play(90);
    const std::uint64_t after = bench.hash();

    bench.session.undo(Act{0}, undo_record);
    bench.arrive();
    EXPECT_EQ(bench.step(), 700);
    EXPECT_EQ(bench.hash(), before);
    EXPECT_TRUE(bench.script().events.empty());

    bench.session.redo(Act{0}, undo_record);
    bench.arrive();
    EXPECT_EQ(bench.hash(), after);
}

TEST(Session, RestartKeepsWhatWasTunedAndClearsTheEvents) {
    for (const auto& [edit, assignment] : std::vector<std::pair<Edit, std::string>>{
             {Restart{}, "count=60"},
             {Bench().set("count", 9), "count=9"},
             {Bench().set("time_step", 0.01), "time_step=0.01"}}) {
        Bench bench;
        bench.play(20);
        bench.session.apply(bench.set("margin", 50));
        bench.session.apply(edit);
        EXPECT_EQ(bench.step(), 0);
        EXPECT_EQ(bench.script(), test::preset("birds", {"margin=50", assignment}).script);
    }
}

TEST(Session, UndoDuringAReplayLosesNoEvent) {
    Bench bench;
    bench.play(100);
    bench.session.apply(Act{0});
    const Edit tuning = bench.set("margin", 50);
    UndoRecord tuned = bench.session.apply(tuning);
    const Script whole = bench.script();
    bench.session.head_for(0);
    bench.play(10);

    const Edit interruption = bench.set("cohesion_weight", 2);
    UndoRecord interrupted = bench.session.apply(interruption);
    EXPECT_EQ(bench.script().events.size(), 1);
    bench.session.undo(interruption, interrupted);
    bench.arrive();
    EXPECT_EQ(bench.script(), whole);

    bench.session.undo(tuning, tuned);
    EXPECT_EQ(bench.script().events.front(), (Event{100, Act{0}}));
    EXPECT_EQ(bench.script().events.back(), (Event{100, bench.set("margin", 80)}));
}

TEST(Session, RecordsThePointerOnlyWhileItIsFollowedAndOnceAStep) {
    Bench bench;
    EXPECT_FALSE(bench.session.point_at(Vec2{1, 1}));
    bench.session.apply(bench.set("pointer_weight", 1));
    for (const double x : {2, 3, 4}) bench.session.point_at(Vec2{x, 1});
    bench.play(1);
    EXPECT_FALSE(bench.session.point_at(Vec2{4, 1}));
    EXPECT_EQ(bench.script().events, (std::vector<Event>{{0, bench.set("pointer_weight", 1)},
                                                         {0, MovePointer{Vec2{4, 1}}}}));
}

RC_GTEST_PROP(Session, AnyEditsUndosAndSeeksReplayToTheSameStatePictureAndCharts,
              (std::uint64_t seed)) {
    Random random(seed, Purpose("edits"), 0);
    const auto pick = [&](std::size_t count) { return test::pick(random, count); };
    Bench live(test::preset("birds", {"count=20", "pointer_weight=0.5"}).script);
    std::vector<std::pair<Edit, UndoRecord>> stack;
    std::size_t done = 0;
    for (int turn = 0; turn < 25; ++turn) {
        live.play(static_cast<Step>(pick(2) * pick(300)));
        const std::array<Edit, 6> edits{Act{0},
                                        Restart{pick(3)},
                                        live.set("count", 10),
                                        live.set("width", random.between(300, 900)),
                                        live.set("boundary", static_cast<double>(pick(4))),
                                        live.set("variation", random.fraction())};
        const std::size_t choice = pick(13);
        if (choice < edits.size()) {
            stack.resize(done++);
            stack.emplace_back(edits[choice], live.session.apply(edits[choice]));
        } else if (choice < 9 && done > 0) {
            --done;
            live.session.undo(stack[done].first, stack[done].second);
        } else if (choice < 11 && done < stack.size()) {
            live.session.redo(stack[done].first, stack[done].second);
            ++done;
        } else if (choice == 11) {
            live.session.head_for(static_cast<Step>(pick(1500)));
        } else {
            live.session.point_at(random.direction() * 500.0);
        }
        live.arrive();
    }

    Bench replay(live.script());
    replay.play(live.step());
    RC_ASSERT(replay.hash() == live.hash());
    RC_ASSERT(replay.picture() == live.picture());
    // A run that has been rewound charts its future too.
    play_to(live.session, live.session.reach());
    play_to(replay.session, live.step());
    RC_ASSERT(replay.plot() == live.plot());
}

TEST(History, AMetricChosenLateGetsItsPastFromAReplay) {
    Bench early;
    Bench late;
    late.session.chart({0});
    for (Bench* bench : {&early, &late}) {
        bench->play(100);
        bench->session.apply(Act{0});
        bench->play(100);
    }
    History& history = late.session.history();
    late.session.chart(early.session.charts());
    const Backfill backfill = Backfill::needed_by(history, late.script()).value();
    for (Bench* bench : {&early, &late}) bench->play(50);
    EXPECT_NE(late.plot(), early.plot());

    history.fill(backfill.run({}).value());
    EXPECT_EQ(late.plot(), early.plot());
    EXPECT_FALSE(Backfill::needed_by(history, late.script()));
}

/// They go round once in six steps, so every sixth alone would show them standing still.
TEST(History, AQuickOscillationIsNotTakenForASlowOne) {
    for (const auto& [count, samples] : {std::pair(2000, 600), std::pair(2001, 100)}) {
        Replay run(test::parse("model = 'kuramoto'\n[parameters]\nstart = 'aligned'\nspread = 0\n"
                               "mean_frequency = 62.831853\ncount = " +
                               std::to_string(count))
                       .script);
        History history;
        history.track(std::array{Probe{index_of("mean_phase", run.script().model().metrics)}});
        while (run.step() < 600) history.advance(run, {});

        const auto taken = history.tracks().front().series.samples();
        EXPECT_EQ(taken.size(), samples);
        Vec2 sum;
        for (const auto [step, phase] : taken) {
            EXPECT_NEAR(std::cos(phase), std::cos(62.831853 / 60 * static_cast<double>(step)),
                        1e-3);
            sum += Vec2{std::cos(phase), std::sin(phase)};
        }
        EXPECT_LT(length(sum) / samples, 0.25);
    }
}

TEST(Plot, MarksADragOnceAndSaysWhatChanged) {
    Bench bench;
    for (const double weight : {1.0, 1.5, 2.0}) {
        bench.play(6);
        bench.session.apply(bench.set("cohesion_weight", weight));
    }
    bench.session.apply(Act{0});
    EXPECT_EQ(bench.plot().panels.front().marks,
              (std::vector<Plot::Mark>{{0.1, "Cohesion 0.8 to 2"}, {0.3, "Scatter"}}));
}

TEST(Series, StaysBoundedAndKeepsItsPeaks) {
    Series series;
    for (Step step = 0; step < 2'000'000; step += sample_interval) {
        series.add({step, step == 600'006 ? 9 : std::sin(static_cast<double>(step))});
    }
    const auto samples = series.samples();
    EXPECT_LE(samples.size(), 2 * Series::most_pools);
    EXPECT_TRUE(std::ranges::is_sorted(samples, {}, &Series::Sample::step));
    EXPECT_THAT(samples, testing::Contains(Series::Sample{600'006, 9}));
}

TEST(AxisUpwards, HoldsBothEdgesOfABand) {
    const Diagram diagram{.curves = {{.points = {{0, -1}, {1, 2}}, .spread = {4, 1}}}};
    const Range range = scale_up(diagram, {0, 1}, AxisScale::Fit::Tight, {}).range;
    EXPECT_EQ(range.low, -5);
    EXPECT_EQ(range.high, 3);
}

std::vector<LinePiece> trails_after(const std::vector<std::string>& assignments, Step steps) {
    Bench bench(test::preset("birds", assignments).script);
    bench.play(steps);
    const std::vector<Layer> layers = bench.picture();
    return std::get<Lines>(std::ranges::find(layers, "trails", &Layer::name)->content).items;
}

TEST(Trails, NeverStreakAcrossTheSeam) {
    const auto segments = trails_after({"boundary=wrap", "width=200", "height=200"}, 100);
    EXPECT_GT(segments.size(), 900);
    for (const LinePiece& segment : segments)
        ASSERT_LE(length(segment.to.point() - segment.from.point()), 2 * 220 / 59.0);
}

TEST(Trails, AreShorterInLargeCrowds) {
    const auto segments = trails_after({"count=10000", "width=4000", "height=4000"}, 60);
    EXPECT_GE(segments.size(), 10'000);
    EXPECT_LE(segments.size(), 30'000);
}

}  // namespace
}  // namespace throng
