#include "support/support.hpp"

#include <throng/run.hpp>

#include <gmock/gmock.h>

namespace throng {
namespace {

// Inside a test, `Replay` alone names a member of GoogleTest's fixture.

Script eventful() {
    Script script = test::preset("birds").script;
    script.events = {{0, test::set(script.model(), "max_speed", 200)},
                     {120, Act{0}},
                     {120, test::set(script.model(), "max_speed", 100)},
                     {500, test::set(script.model(), "boundary", 2)}};
    return script;
}

TEST(Runs, EventsApplyInOrderOnArrivalAtTheirStep) {
    Replay run(eventful());
    run.seek(119);
    EXPECT_GT(test::metric(run, "polarisation"), 0.2);
    run.advance();
    EXPECT_NEAR(test::metric(run, "mean_speed"), 200, 1e-3);
    run.advance();
    EXPECT_NEAR(test::metric(run, "mean_speed"), 100, 1e-3);
}

TEST(Runs, SeekingAnywhereMatchesRunningStraightThere) {
    for (const std::size_t budget :
         {std::size_t{0}, std::size_t{8000}, default_checkpoint_budget}) {
        Replay run(eventful(), budget);
        for (const Step target : {900, 120, 119, 0, 501, 899, 60, 1000}) {
            run.seek(target);
            EXPECT_EQ(run.simulation().state_hash(), test::hash_after(eventful(), target))
                << target;
        }
    }
}

TEST(Runs, AnEditInThePastStartsANewFuture) {
    Replay run(eventful(), default_checkpoint_budget);
    run.seek(900);
    run.seek(200);
    run.record(Act{0});
    run.seek(900);
    EXPECT_EQ(run.script().events.back(), (Event{200, Act{0}}));
    EXPECT_EQ(run.simulation().state_hash(), test::hash_after(run.script(), 900));
}

TEST(Runs, ADragWhilePausedIsOneEventAndNoneIfItReturns) {
    Replay run(test::preset("torus").script);
    run.seek(10);
    const Model& model = run.script().model();
    for (const double width : {900, 300, 700}) run.record(test::set(model, "width", width));
    EXPECT_EQ(run.script().events, (std::vector<Event>{{10, test::set(model, "width", 700)}}));
    run.record(test::set(model, "width", 1152));
    EXPECT_TRUE(run.script().events.empty());
    run.seek(20);
    EXPECT_EQ(run.simulation().state_hash(), test::hash_after(run.script(), 20));
}

TEST(Checkpoints, StayWithinTheirBudgetAndSpreadOverThePast) {
    const Replay run(test::preset("birds").script);
    const std::size_t budget = 10 * run.simulation().checkpoint_bytes();
    Checkpoints checkpoints(budget);
    for (Step step = 1; step <= 100'000; ++step) {
        checkpoints.offer(step, run.parameters(), run.simulation());
        ASSERT_LE(checkpoints.bytes(), budget);
    }
    for (const Step step : {25'000, 60'000, 100'000})
        EXPECT_LT(step - checkpoints.latest(step)->step, 20'000);
}

TEST(Runs, OneThatIsStoppedSpeaksOfNoFile) {
    throng::Run run(Experiment::open("birds"));
    const std::stop_source stop;
    stop.request_stop();
    const auto step = [&] { run.step(1, {stop.get_token(), nullptr}); };
    EXPECT_THAT(step, testing::ThrowsMessage<Cancelled>(testing::StrEq("stopped")));
}

}  // namespace
}  // namespace throng
