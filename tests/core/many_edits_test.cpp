// Events are applied in batches, and some lazily. That must come to the same as one at a time.

#include "experiment/reader.hpp"
#include "experiment/roster.hpp"
#include "math/random.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using Replay = throng::Run;
using testing::HasSubstr;

constexpr const char* hall =
    "model = 'crowd'\nparameters.count = 120\n"
    "scene.walkable = 'POLYGON ((0 0, 30 0, 30 20, 0 20))'\n";

Figure post_at(Vec2 place, double size) {
    return Figure::rectangle(Rect{place, place}.grown(size));
}

TEST(ManyEdits, ObstaclesDrawnOneByOneAreLikeThoseThatWereAlwaysThere) {
    const Script plain = test::preset("obstacle-course").script;
    Script drawn = plain;
    Script built = plain;
    Scene scene = *plain.start.scene;
    for (int post = 0; post < 200; ++post) {
        Random random(1, Purpose("posts"), post);
        const Figure figure =
            post_at(Vec2{540, 540} + random.direction() * random.between(0, 500), 4);
        drawn.events.push_back({0, EditScene{.feature = {{FeatureKind::Obstacle}, figure}}});
        scene.add(FeatureKind::Obstacle, figure);
    }
    built.start.scene = std::make_shared<Scene>(scene);
    EXPECT_EQ(test::hash_after(drawn, 600), test::hash_after(built, 600));
    EXPECT_NE(test::hash_after(drawn, 600), test::hash_after(plain, 600));
}

/// Moving a shape to where it is changes nothing, but has the crowd work out its walls afresh.
TEST(ManyEdits, ACrowdWalksRoundNewObstaclesAsIfItsWallsWereRebuilt) {
    for (const char* name : {"office", "ring-stall"}) {
        Replay quick(test::preset(name).script);
        Replay slow = quick;
        const Replay untouched = quick;
        for (std::uint32_t post = 0; post < 20; ++post) {
            Random random(1, Purpose("posts"), post);
            const Feature feature{
                quick.simulation().scene()->next_id(FeatureKind::Obstacle),
                post_at({std::round(random.between(1, 9)), std::round(random.between(1, 9))},
                        0.25)};
            for (Replay* run : {&quick, &slow}) {
                run->seek(run->step() + 15);
                run->record(EditScene{.feature = feature});
            }
            slow.record(EditScene{EditScene::Verb::Redraw, feature});
        }
        for (Replay* run : {&quick, &slow}) run->seek(600);
        EXPECT_EQ(quick.simulation().state_hash(), slow.simulation().state_hash()) << name;
        EXPECT_EQ(quick.simulation().state_hash(), test::hash_after(quick.script(), 600)) << name;
        EXPECT_NE(quick.simulation().state_hash(), test::hash_after(untouched.script(), 600))
            << name;
        EXPECT_NE(*untouched.simulation().scene(), *quick.simulation().scene()) << name;
    }
}

TEST(ManyEdits, DrawingLeavesACheckpointAsItWas) {
    Replay run(test::preset("pillars").script);
    const Replay copy = run;
    const Scene before = *copy.simulation().scene();
    run.record(EditScene{.feature = {{FeatureKind::Obstacle}, post_at({500, 300}, 90)}});
    EXPECT_EQ(*copy.simulation().scene(), before);
    Replay later = copy;
    later.seek(200);
    EXPECT_EQ(later.simulation().state_hash(), test::hash_after(copy.script(), 200));
}

TEST(ManyEdits, ACrowdsSceneEditedLiveInOnePauseReplays) {
    Replay live(test::parse(hall).script);
    live.seek(30);
    for (int post = 0; post < 6; ++post) {
        const auto kind = post % 3 == 2 ? FeatureKind::Group : FeatureKind::Obstacle;
        live.record(
            EditScene{.feature = {{kind}, post_at({4.0 + 4 * post, 10}, 1.9), {.count = 5}}});
        if (post == 3) live.record(test::set(live.script().model(), "max_speed", 2));
    }
    live.record(EditScene{EditScene::Verb::Erase, {{FeatureKind::Obstacle, 0}}});
    live.seek(90);
    EXPECT_EQ(live.simulation().agent_count(), 130);
    EXPECT_EQ(live.simulation().state_hash(), test::hash_after(live.script(), 90));
}

/// Each chases the next. One at a time, and each looking at all the rest, this would take minutes.
TEST(ManyEdits, TwentyThousandRemovalsLeaveTheRightOnesWithTheRightTargets) {
    constexpr int count = 40'000;
    for (const std::string model : {"steering", "pursuit"}) {
        std::string text = "model = '" + model + "'\n";
        for (int id = 0; id < count; ++id) {
            const std::string target =
                "target = " + std::to_string((id + 1 + id / (count / 2)) % count);
            text +=
                "[[agents]]\nposition = [" + std::to_string(id) + ", 0]\n" +
                (model == "pursuit" ? target : "behaviours = [{kind = 'seek', " + target + "}]") +
                '\n';
        }
        for (int id = 1; id < count; id += 2)
            text += "[[events]]\nstep = 0\nremove = " + std::to_string(id) + '\n';
        const Replay run(test::parse(text).script);
        const ListedAgents left = *as_left(run.script(), 0).agents;
        ASSERT_EQ(run.simulation().agent_count(), count / 2);
        ASSERT_EQ(left.size(), count / 2);

        // The first half chased those who have gone, and the second half those who remain.
        const Replay again(Script{as_left(run.script(), 0)});
        for (const Replay* each : {&run, &again}) {
            int chasing = 0;
            each->simulation().for_each_agent(
                [&](const AgentRow& row) {
                    chasing += row.columns[model == "pursuit" ? 2 : 3] ? 1 : 0;
                },
                {});
            EXPECT_EQ(chasing, count / 4) << model;
        }
    }
}

TEST(ManyEdits, TheLastOfManyDrawingsIsStillChecked) {
    std::string text = hall;
    for (int post = 0; post < 50; ++post)
        text += "[[events]]\nstep = " + std::to_string(post) +
                "\ndraw = {kind = 'obstacle', shape = 'LINESTRING (1 1, 2 2)'}\n";
    text +=
        "[[events]]\nstep = 99\ndraw = {kind = 'group', count = 900, shape = 'POLYGON ((5 5, 6 5, "
        "6 6))'}";
    EXPECT_THAT(test::refusal_of([&] { test::parse(text); }), HasSubstr(":156: count = 900: only"));
}

TEST(StartAreas, TheFirstThatIsDrawnTakesOverTheCount) {
    const std::string draw =
        "[[events]]\nstep = 0\ndraw = {kind = 'group', shape = 'POLYGON ((0 0, 15 0, 15 20, 0 "
        "20))'}\n";
    EXPECT_EQ(Replay(test::parse(hall + draw).script).simulation().agent_count(), 120);
    EXPECT_EQ(Replay(test::parse(hall + draw + draw).script).simulation().agent_count(), 140);
    EXPECT_THAT(
        parse_experiment(
            hall + std::string("scene.groups = [{shape = 'POLYGON ((0 0, 9 0, 9 9))'}]"), "f")
            .warnings,
        testing::ElementsAre(HasSubstr("f:2: count has no effect")));
}

TEST(StartAreas, TooManyBetweenThemAreRefusedBeforeAnyIsPlaced) {
    const std::string area =
        "[[scene.groups]]\ncount = 1000001\nshape = 'POLYGON ((0 0, 9000 0, 9000 9000, 0 9000))'\n";
    EXPECT_THAT(test::refusal_of([&] { test::parse("model = 'crowd'\n" + area + area); }),
                HasSubstr("come to 2,000,002 walkers, and the limit is 2,000,000"));
}

}  // namespace
}  // namespace throng
