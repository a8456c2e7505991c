// What both crowd models promise.

#include "experiment/overrides.hpp"
#include "format/writer.hpp"
#include "model/counterparts.hpp"
#include "model/past.hpp"
#include "models/registry.hpp"
#include "session/session.hpp"
#include "support/walking.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "walking/parameters.hpp"
#include "walking/population.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using test::box;
using test::metric;
using test::noted;
using test::walked;

using testing::HasSubstr;

class Walking : public testing::TestWithParam<std::string> {
protected:
    static Replay walk(const std::string& text, double seconds, std::uint64_t seed = 1) {
        return walked(GetParam(), text, seconds, seed);
    }
    static ExperimentFile parsed(const std::string& text) {
        return test::parse("model = '" + GetParam() + "'\n" + text);
    }
    static std::string trouble(const Replay& run) {
        return run.simulation().trouble().value_or("");
    }
    /// Of walker 0.
    static Vec2 point_of(const Replay& run, walking::WalkerField field) {
        return std::get<Vec2>(run.simulation().describe(0).value()[field]);
    }

    static std::string standing_row(double x, double first, double pitch, int count) {
        std::string agents;
        for (int place = 0; place < count; ++place)
            agents += "\n[[agents]]\nradius = 0.2\nmax_speed = 0\nposition = [" + exact(x) + ", " +
                      exact(first + place * pitch) + ']';
        return agents;
    }
};

INSTANTIATE_TEST_SUITE_P(Both, Walking, testing::Values("crowd", "pedestrians"),
                         [](const auto& each) { return each.param; });

TEST_P(Walking, GoesRoundThoseWhoStandOrIsStranded) {
    const std::string walker = "\n[[agents]]\nposition = [1, 1.1]\ngoal = [11, 1]";
    const Replay round =
        walk("scene.walkable = " + box(0, -4, 12, 6) + walker + standing_row(6, -0.8, 0.45, 9), 20);
    EXPECT_LT(length(test::positions(round)[0] - Vec2{11, 1}), 0.2);
    const Replay open = walk(walker + standing_row(6, -3, 0.45, 20), 20);
    EXPECT_LT(length(test::positions(open)[0] - Vec2{11, 1}), 0.2);

    Replay barred =
        walk("scene.walkable = " + box(0, 0, 12, 2) + walker + standing_row(6, 0.25, 0.5, 4), 20);
    EXPECT_EQ(metric(barred, "stranded"), 1);
    EXPECT_THAT(trouble(barred), HasSubstr("walker 0"));
    // Once one of them can move, it makes room.
    barred.record(ChangeAgent{2, 5, 1.0});
    barred.record(ChangeAgent{3, 5, 1.0});
    barred.seek(barred.step() + 1800);
    EXPECT_LT(length(test::positions(barred)[0] - Vec2{11, 1}), 0.2);
}

TEST_P(Walking, ThoseWhoShareAGoalComeToRestRoundIt) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Replay run =
            walk("[scene]\nwalkable = " + box(0, 0, 16, 10) +
                     "\n[[scene.groups]]\ncount = 30\ngoal = [12, 5]\nshape = " + box(0.5, 1, 5, 9),
                 40, seed);
        EXPECT_TRUE(run.ended()) << seed;
        run.seek(2400);
        EXPECT_EQ(metric(run, "arrived"), 30) << seed;
        EXPECT_LT(metric(run, "mean_speed"), 0.02) << seed;
        EXPECT_LT(metric(run, "max_overlap"), 0.1) << seed;
        for (const Vec2 place : test::positions(run))
            EXPECT_LT(length(place - Vec2{12, 5}), 2) << seed;
    }
}

TEST_P(Walking, GivesWayInAGapForOne) {
    for (const double long_gap : {0.3, 2.0, 6.0}) {
        const std::string rooms = "scene.walkable = [" + box(-5, 0, 0, 5) + ", " +
                                  box(0, 2.2, long_gap, 2.8) + ", " +
                                  box(long_gap, 0, long_gap + 5, 5) + "]\n";
        const std::string far = exact(long_gap + 4);
        const std::string first = "[[agents]]\nposition = [-4, 2.5]\ngoal = [" + far + ", 3.5]\n";
        std::string text = rooms + first;
        text.append("[[agents]]\nposition = [").append(far).append(", 2.5]\ngoal = [-4, 3.5]");
        EXPECT_EQ(metric(walk(text, 40), "arrived"), 2) << long_gap;
        // One who stands on its goal there steps out, and goes back.
        EXPECT_EQ(
            metric(walk(rooms + first + "[[agents]]\nposition = [" + exact(long_gap / 2) + ", 2.5]",
                        60),
                   "arrived"),
            2)
            << long_gap;
    }
}

TEST_P(Walking, ThirtyAgainstThirtyTakeTurnsAtANarrowDoor) {
    Script script = test::preset("taking-turns").script;
    script.start = start_beside(script.start, find_model(GetParam()));
    double seconds = 0;
    for (script.start.seed = 1; script.start.seed <= 5; ++script.start.seed) {
        const Replay run = walked(script, 150);
        ASSERT_EQ(metric(run, "out"), 60) << script.start.seed;
        seconds += metric(run, "evacuation_time") / 5;
        const std::vector<Departure> out = run.simulation().departures();
        EXPECT_LE(std::abs(std::ranges::count(std::span(out).first(30), 0, &Departure::exit) - 15),
                  12);
    }
    EXPECT_LT(noted("seconds", seconds), 120);
}

TEST_P(Walking, AStandstillIsTold) {
    const std::string text =
        "parameters.routing = false\nscene.obstacles = 'LINESTRING (3 -3, 5 0, 3 "
        "3)'\n[[agents]]\nposition = [0, 0]\ngoal = [9, 0]";
    EXPECT_EQ(trouble(walk(text, 10)), "");
    EXPECT_THAT(trouble(walk(text, 30)), HasSubstr("walker 0, at (4."));
}

TEST_P(Walking, PassesItsWaypointsInOrderAndNoExitBeforeThem) {
    Replay run(
        parsed("[scene]\nwalkable = " + box(0, 0, 20, 10) +
               "\nobstacles = 'LINESTRING (10 0, 10 7)'\nexits = " + box(4, 4, 6, 6) +
               "\n[[scene.groups]]\ncount = 1\nvia = [[18, 2], [2, 9]]\nshape = " + box(1, 4, 2, 6))
            .script);
    const Polyline via{{18, 2}, {2, 9}};
    std::size_t passed = 0;
    for (; !run.ended() && run.step() < 4000; run.advance()) {
        if (passed < via.size() && length(test::positions(run).at(0) - via[passed]) < 1.1) ++passed;
    }
    EXPECT_EQ(passed, via.size());
    EXPECT_EQ(metric(run, "out"), 1);
}

TEST_P(Walking, TheQuickestExitSharesOutAQueueBeforeADoor) {
    const auto run = [](const std::string& choice) {
        return walk("parameters.exit_choice = '" + choice + "'\n[scene]\nwalkable = [" +
                        box(0, 0, 16, 10) + ", " + box(4, 10, 4.7, 12) + ", " +
                        box(14, 10, 14.7, 12) + "]\nexits = [" + box(4, 11.5, 4.7, 12) + ", " +
                        box(14, 11.5, 14.7, 12) +
                        "]\n[[scene.groups]]\ncount = 100\nshape = " + box(0, 0, 8, 10),
                    200);
    };
    const Replay nearest = run("nearest");
    const Replay quickest = run("quickest");
    EXPECT_EQ(metric(nearest, "out_0"), 100);
    EXPECT_GT(metric(quickest, "out_1"), 25);
    EXPECT_LT(metric(quickest, "evacuation_time"), 0.8 * metric(nearest, "evacuation_time"));
}

TEST_P(Walking, AnExitThatIsShutIsTakenByNobody) {
    Replay run(parsed("[scene]\nwalkable = " + box(0, 0, 20, 6) +
                      "\nexits = ['LINESTRING (0 2, 0 4)', 'LINESTRING (20 2, 20 "
                      "4)']\n[[scene.groups]]\ncount = 10\nexit = 0\nshape = " +
                      box(4, 0, 8, 6))
                   .script);
    const auto shut = [&](std::uint32_t exit, bool is_shut) {
        Feature door = *run.simulation().scene()->find({FeatureKind::Exit, exit});
        door.is_shut = is_shut;
        run.record(EditScene{EditScene::Verb::Redraw, door});
        run.seek(run.step() + 60);
    };
    run.seek(30);
    shut(0, true);
    shut(1, true);
    EXPECT_EQ(metric(run, "stranded"), 10);
    shut(1, false);
    run.seek(2400);
    EXPECT_EQ(metric(run, "out_1"), 10);
    EXPECT_EQ(metric(run, "evacuation_time"), run.simulation().departures().back().seconds);
}

TEST_P(Walking, AGroupThatIsGivenToOneWalkerOutlastsAnEditToTheScene) {
    const Replay run = walk(
        "scene.walkable = " + box(0, 0, 20, 10) +
            "\n[[scene.groups]]\ncount = 2\ngroup = 1\ngoal = [15, 5]\nshape = " + box(1, 1, 4, 4) +
            "\n[[events]]\nstep = 5\nchange = { id = 0, group = 3 }"
            "\n[[events]]\nstep = 10\ndraw = { kind = 'obstacle', shape = " +
            box(18, 8, 19, 9) + " }",
        1);
    EXPECT_THAT(test::column(run, "group"), testing::ElementsAre(3, 1));
}

TEST_P(Walking, ChangesAtStepZeroOutlastAnEditToTheScene) {
    Replay run(parsed("scene.walkable = " + box(0, 0, 20, 10) +
                      "\n[[scene.groups]]\ncount = 1\nshape = " + box(1, 1, 4, 4) +
                      "\n[[scene.groups]]\ncount = 1\nshape = " + box(1, 6, 4, 9))
                   .script);
    const auto draw_wall = [&](Rect rect) {
        run.record(
            EditScene{EditScene::Verb::Draw, {{FeatureKind::Obstacle}, Geometry::rectangle(rect)}});
    };
    run.record(ChangeAgent{0, walking::Position, Vec2{10, 5}});
    run.record(ChangeAgent{1, walking::Group, 3.0});
    draw_wall({{18, 8}, {19, 9}});
    EXPECT_EQ(point_of(run, walking::Position), (Vec2{10, 5}));
    EXPECT_THAT(test::column(run, "group"), testing::ElementsAre(0, 3));

    draw_wall({{9, 4}, {10.1, 6}});
    run.record(EditScene{EditScene::Verb::Erase, {.id = {FeatureKind::Group, 1}}});
    EXPECT_THAT(point_of(run, walking::Position).x, testing::DoubleNear(10.35, 0.1));
    EXPECT_EQ(trouble(run), "");
    EXPECT_EQ(Replay(run.script()).simulation().state_hash(), run.simulation().state_hash());
}

TEST_P(Walking, OneWhoIsWidenedOrMovedIsGivenRoom) {
    Replay run(parsed("scene.walkable = " + box(0, 0, 20, 10) +
                      "\n[[agents]]\nposition = [0.3, 5]\ngoal = [19.7, 5]" +
                      standing_row(10, 8, 0, 1))
                   .script);
    run.seek(1);
    // As a slider that is dragged, of which the script keeps only the end.
    run.record(ChangeAgent{0, walking::Radius, 2.0});
    run.record(ChangeAgent{0, walking::Radius, 1.0});
    EXPECT_NEAR(point_of(run, walking::Position).x, 1, 0.02);
    EXPECT_NEAR(point_of(run, walking::Goal).x, 19, 0.02);
    EXPECT_EQ(test::hash_after(run.script(), 1), run.simulation().state_hash());

    run.record(ChangeAgent{0, walking::Position, Vec2{10, 7.5}});
    EXPECT_GE(length(point_of(run, walking::Position) - Vec2{10, 8}), 1.2);
    run.seek(1200);
    EXPECT_EQ(metric(run, "stranded"), 0);
    EXPECT_NEAR(point_of(run, walking::Position).x, 19, 1);
}

TEST_P(Walking, SingleFileCirclesWhateverIsMeasuredFromTheStart) {
    const std::string file = "[parameters]\nlayout = 'single_file'\nring_radius = 4\ncount = 20\n";
    const Script drawn =
        parsed(file + "[[events]]\nstep = 0\ndraw = { kind = 'measuring_area', shape = " +
               box(3, -1, 5, 1) + " }")
            .script;
    const std::uint64_t circling = test::hash_after(parsed(file).script, 60);
    EXPECT_EQ(test::hash_after(drawn, 60), circling);
    EXPECT_EQ(test::hash_after(Script{.start = Replay(drawn).edited_start()}, 60), circling);
}

TEST_P(Walking, TheLayoutMattersToASceneThatLeavesItTheWalkers) {
    const auto warnings = [](const std::string& scene) {
        ExperimentFile experiment = parsed(scene);
        return apply_overrides({.assignments = {"layout=empty"}}, experiment);
    };
    EXPECT_THAT(warnings("scene.obstacles = " + box(0, 0, 1, 1)), testing::IsEmpty());
    EXPECT_THAT(warnings("scene.walkable = " + box(0, 0, 20, 10)),
                testing::ElementsAre(HasSubstr("layout has no effect")));
}

TEST_P(Walking, AFloorPlanNeverRaisesTheCount) {
    Start start = parsed("parameters.count = 0").script.start;
    walking::use_floor_plan(start, 0.5);
    EXPECT_EQ(start.parameters[index_of("count", start.model->parameters)], 0);
}

TEST_P(Walking, ADensityMapHasNoRingsAndSpeaksOfNone) {
    const auto caption = [](const std::string& colour) {
        const ExperimentFile experiment = parsed("view.colour_by = '" + colour + "'");
        return Replay(experiment.script).simulation().draw(experiment.view.settings, {}).caption;
    };
    EXPECT_THAT(caption("group"), testing::EndsWith("jammed (ringed)"));
    EXPECT_THAT(caption("density"), testing::EndsWith("jammed"));
}

TEST_P(Walking, ALargeCrowdIsRefusedOnlyIfItDoesNotFit) {
    const auto on_floor = [](int count) {
        return "parameters.count = " + std::to_string(count) +
               "\nscene.walkable = " + box(0, 0, 100, 100) +
               "\nscene.obstacles = " + box(0, 0, 100, 80);
    };
    EXPECT_EQ(Replay(parsed(on_floor(5500)).script).simulation().agent_count(), 5500);
    EXPECT_THAT(test::refusal_of([&] { parsed(on_floor(12'000)); }),
                HasSubstr("fit on this floor"));
}

TEST_P(Walking, WhatIsNewInASceneIsSavedAndNeedsFormatTwo) {
    const std::string floor = "[scene]\nwalkable = " + box(0, 0, 9, 9) + '\n';
    const std::string area = "[[scene.groups]]\nshape = " + box(1, 1, 8, 8) + '\n';
    EXPECT_THAT(to_toml(parsed(floor + area)),
                testing::StartsWith(GetParam() == "crowd" ? "format = 1" : "format = 2"));
    for (const std::string& text :
         {floor + "exits = [{ shape = 'LINESTRING (0 1, 0 2)', name = 'A \"b\"', shut = true, "
                  "width = 'door_width' }]",
          (floor + "measuring_areas = ").append(box(1, 1, 2, 2)).append("\n").append(area),
          floor + area + "count = 'count'", floor + area + "delay = 3",
          floor + area + "via = [[2, 2]]", "parameters.exit_choice = 'quickest'\n" + floor,
          floor + "[[agents]]\nposition = [1, 1]\ndelay = 2",
          floor + "[[variants]]\nscene.walkable = " + box(0, 0, 12, 9)}) {
        const ExperimentFile experiment = parsed(text);
        EXPECT_THAT(to_toml(experiment), testing::StartsWith("format = 2")) << text;
        EXPECT_EQ(test::parse(to_toml(experiment)).comparison(), experiment.comparison()) << text;
    }
}

TEST_P(Walking, AComparedRunKeepsItsOwnSceneThroughARestartAndAFile) {
    ExperimentFile experiment =
        parsed("[scene]\nwalkable = " + box(0, 0, 20, 6) +
               "\nexits = ['LINESTRING (0 2, 0 4)', 'LINESTRING (20 2, 20 4)']");
    Session session(experiment.comparison(), 0);
    session.apply(AddRun{0});
    session.apply(DrawInRun{1, true, {EditScene::Verb::Erase, {.id = {FeatureKind::Exit, 0}}}});
    session.apply(EditScene{EditScene::Verb::Draw,
                            {{FeatureKind::Obstacle}, Geometry::rectangle({{9, 2}, {10, 3}})}});
    for (int round = 0; round < 2; ++round) {
        experiment.set_comparison(session.comparison());
        const Comparison read = test::parse(to_toml(experiment)).comparison();
        for (RunId run = 0; run < 2; ++run) {
            const auto scene = Replay(read[run].script).simulation().scene();
            EXPECT_EQ(scene->all(FeatureKind::Exit).size(), 2 - run);
            EXPECT_EQ(scene->all(FeatureKind::Obstacle).size(), 1);
        }
        session.apply(Restart{});
    }
}

}  // namespace
}  // namespace throng
