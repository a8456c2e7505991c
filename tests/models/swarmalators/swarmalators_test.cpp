#include "math/angle.hpp"
#include "support/inspection.hpp"
#include "support/support.hpp"
#include "sweep/figure.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

#include <complex>

namespace throng {
namespace {

struct One {
    Vec2 position;
    double phase;
};

std::vector<One> swarm_of(const Replay& run) {
    std::vector<One> all;
    run.simulation().for_each_agent(
        [&](const AgentRow& row) { all.push_back({row.position, row.columns[2].value()}); }, {});
    return all;
}

/// S+ or S-.
double order_of(const std::vector<One>& swarm, double sense) {
    const auto count = static_cast<double>(swarm.size());
    Vec2 centre;
    for (const One& one : swarm) centre += one.position / count;
    std::complex<double> sum;
    for (const auto [position, phase] : swarm)
        sum += std::polar(1.0,
                          std::atan2(position.y - centre.y, position.x - centre.x) + sense * phase);
    return std::abs(sum) / count;
}

TEST(Swarmalators, AStepAndTheInspectorFollowTheEquations) {
    const Replay run(test::preset("active-wave", {"count=77", "phase_attraction=0.6"}).script);
    const std::vector<One> before = swarm_of(run);
    Replay later = run;
    later.advance();
    const std::vector<One> after = swarm_of(later);
    for (AgentId id = 0; id < before.size(); ++id) {
        Vec2 velocity;
        double turning = 0;
        for (const One& other : before) {
            const Vec2 x = other.position - before[id].position;
            const double d = std::max(length(x), 0.01);
            const double t = other.phase - before[id].phase;
            velocity += (x / d * (1 + 0.6 * std::cos(t)) - x / (d * d)) / 77;
            turning += -0.75 * std::sin(t) / d / 77;
        }
        EXPECT_LT(length(after[id].position - before[id].position - velocity * 0.1), 1e-6);
        EXPECT_NEAR(std::remainder(after[id].phase - before[id].phase, full_turn), 0.1 * turning,
                    1e-6);
        const Explanation why = test::explain(run, id);
        EXPECT_LT(length(test::vector_in(why, "Velocity") - velocity), 1e-9);
        EXPECT_NEAR(test::figure(why, "Pull on its phase"), turning, 1e-9);
    }
}

/// Attraction, 1 + J, balances repulsion, 1 / d.
TEST(Swarmalators, TwoInStepSettleAtTheExactDistance) {
    Replay run(test::preset("static-sync", {"count=2", "phase_attraction=0.5"}).script);
    run.seek(2000);
    EXPECT_NEAR(length(swarm_of(run)[0].position - swarm_of(run)[1].position), 1 / 1.5, 1e-5);
}

TEST(Swarmalators, EachPresetReachesItsMeasuredState) {
    struct Expected {
        const char* preset;
        double coherence, order, speed, speed_margin, state;
    };
    for (const auto& [name, coherence, order, speed, margin, state] :
         {Expected{"static-sync", 1, 0, 0, 0.0005, 0},
          Expected{"static-async", 0, 0.01, 0, 0.0005, 1},
          Expected{"phase-wave", 0.05, 1, 0, 0.0005, 2},
          Expected{"splintered-wave", 0, 0.99, 0.013, 0.006, 3},
          Expected{"active-wave", 0.01, 0.76, 0.16, 0.02, 4}}) {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            SCOPED_TRACE(std::string(name) + ", seed " + std::to_string(seed));
            Script script = test::preset(name).script;
            script.start.seed = seed;
            Replay run(script);
            run.seek(3000);
            // The phase wave keeps the coherence of 200 random phases, and the active one wanders.
            EXPECT_NEAR(test::metric(run, "coherence"), coherence, state == 2 ? 0.1 : 0.03);
            EXPECT_NEAR(test::metric(run, "space_phase_order"), order, state == 4 ? 0.08 : 0.02);
            EXPECT_NEAR(test::metric(run, "mean_speed"), speed, margin);
            EXPECT_EQ(test::metric(run, "state"), state);
        }
    }
}

/// The paper puts the edge of static async near coupling = -1.2 phase_attraction.
TEST(Swarmalators, ASweepMapsTheStatesAndAveragesNone) {
    ExperimentFile experiment = test::preset("active-wave");
    test::vary(experiment, "coupling", "-0.8, -0.4, -0.05, 0, 0.2");
    test::vary(experiment, "phase_attraction", "0.5");
    Sweep& sweep = experiment.sweep.value();
    sweep.average_last = sweep.seconds;
    const SweepResults results = test::swept(experiment);
    const Diagram::HeatMap map = diagram_of(results, SweepFigure::of(sweep)).heat_map.value();
    std::vector<std::string> states;
    states.reserve(map.cells.size());
    for (std::size_t run = 0; run < map.cells.size(); ++run) {
        EXPECT_EQ(results.reading(run, sweep.metric), map.cells[run]);
        states.push_back(map.colour.names.at(static_cast<std::size_t>(map.cells[run].value())));
    }
    EXPECT_THAT(states, testing::ElementsAre("Static async", "Active wave", "Splintered wave",
                                             "Phase wave", "Static sync"));
}

/// The paper's equations, by Euler's steps of 0.1 s. Returns its S, the larger of S+ and S-, as a
/// mean over the second half: near an edge it wanders chaotically.
double plain_order_after(std::vector<One> swarm, double attraction, double coupling, int steps) {
    const auto count = static_cast<double>(swarm.size());
    std::vector<Vec2> phases(swarm.size());
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        std::ranges::transform(swarm, phases.begin(), [](const One& one) {
            return Vec2{std::cos(one.phase), std::sin(one.phase)};
        });
        std::vector<One> next = swarm;
        for (std::size_t a = 0; a < swarm.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const Vec2 x = swarm[b].position - swarm[a].position;
                const double nearness = 1 / std::max(0.01, std::sqrt(dot(x, x)));
                const Vec2 move = x * ((1 + attraction * dot(phases[a], phases[b]) - nearness) *
                                       nearness * 0.1 / count);
                const double turn = coupling * cross(phases[a], phases[b]) * nearness * 0.1 / count;
                next[a] = {next[a].position + move, next[a].phase + turn};
                next[b] = {next[b].position - move, next[b].phase - turn};
            }
        }
        swarm = next;
        if (step >= steps / 2) sum += std::max(order_of(swarm, 1), order_of(swarm, -1));
    }
    return 2 * sum / steps;
}

TEST(Swarmalators, TheMapIsThatOfAPlainProgramOnEachSideOfItsEdges) {
    ExperimentFile experiment = test::preset("active-wave");
    test::vary(experiment, "coupling", "-1, -0.55, -0.1");
    test::vary(experiment, "phase_attraction", "0.3, 0.8");
    experiment.sweep.value().average_last = 300;
    const SweepResults results = test::swept(experiment);
    for (std::size_t run = 0; run < 6; ++run) {
        const std::vector<SetParameter> at = results.plan().changes_of(run);
        const double plain =
            plain_order_after(swarm_of(Replay(experiment.script)), at[1].value, at[0].value, 6000);
        EXPECT_NEAR(test::reading(results, run, "space_phase_order"), plain, 0.06)
            << results.plan().describe(run);
        EXPECT_EQ(test::reading(results, run, "state") == 1, plain < 0.2)
            << results.plan().describe(run);
    }
}

TEST(Swarmalators, SPlusAndSMinusAreTheirDefinitions) {
    Replay run(test::preset("active-wave").script);
    run.seek(500);
    EXPECT_NEAR(test::metric(run, "s_plus"), order_of(swarm_of(run), 1), 0.005);
    EXPECT_NEAR(test::metric(run, "s_minus"), order_of(swarm_of(run), -1), 0.005);
}

/// Uncoupled, phases are normal with variance (spread t)² + noise² t.
TEST(Swarmalators, FrequenciesAndNoiseSpreadPhasesAsTheyShould) {
    for (const auto& [spread, noise] : {std::pair{0.3, 0.0}, {0.0, 0.4}}) {
        Replay run(test::preset("phase-wave",
                                {"count=1000", "spread=" + exact(spread), "noise=" + exact(noise)})
                       .script);
        const std::vector<One> before = swarm_of(run);
        run.seek(20);
        const std::vector<One> after = swarm_of(run);
        double squares = 0;
        for (std::size_t id = 0; id < after.size(); ++id)
            squares += std::pow(std::remainder(after[id].phase - before[id].phase, full_turn), 2);
        EXPECT_NEAR(squares / 1000 / (4 * spread * spread + 2 * noise * noise), 1, 0.12);
    }
}

TEST(Swarmalators, OneAloneTurnsAtItsListedFrequencyAndDiffuses) {
    Replay run(test::parse("model = 'swarmalators'\nparameters.position_noise = 0.5\n"
                           "agents = [{position = [0, 0], phase = 0, frequency = 0.02}]")
                   .script);
    double squares = 0;
    while (run.step() < 6000) {
        const Vec2 from = swarm_of(run)[0].position;
        run.advance();
        squares += std::pow(length(swarm_of(run)[0].position - from), 2);
    }
    EXPECT_NEAR(swarm_of(run)[0].phase, 2, 1e-4);
    EXPECT_NEAR(squares, 2 * 0.25 * 100, 2);
}

TEST(Swarmalators, ThoseOnOneSpotStayFiniteAndAreDrawnApartByOthers) {
    Replay run(test::parse("model = 'swarmalators'\nagents = [{position = [0, 0]}, {position = [0, "
                           "0], phase = 2}, "
                           "{position = [1e-30, 0], phase = 4}, {position = [1, 0]}]")
                   .script);
    run.seek(600);
    const double apart = length(swarm_of(run)[0].position - swarm_of(run)[1].position);
    EXPECT_THAT(apart, testing::AllOf(testing::Gt(0.1), testing::Lt(10)));
}

TEST(Swarmalators, TooManyAreRefusedCountedOrListed) {
    EXPECT_THAT(test::refusal_of([] { test::preset("phase-wave", {"count=20001"}); }),
                testing::HasSubstr("20,000"));
    std::string text = "model = 'swarmalators'\n";
    for (int id = 0; id <= 20'000; ++id) text += "[[agents]]\nposition = [0, 0]\n";
    EXPECT_THAT(test::refusal_of([&] { test::parse(text); }),
                testing::HasSubstr("the limit is 20,000"));
}

/// An active wave is one in which some go right round, which is found here by following each phase.
TEST(Swarmalators, AWaveIsActiveOnlyIfSomeCircle) {
    for (const auto& [coupling, circles] :
         {std::pair{"coupling=-0.25", false}, {"coupling=-0.45", true}}) {
        Replay run(test::preset("active-wave", {coupling}).script);
        std::vector<One> last = swarm_of(run);
        std::vector<double> turned(last.size());
        std::vector<Range> spans(last.size());
        while (run.step() < 3000) {
            run.advance();
            const std::vector<One> now = swarm_of(run);
            for (std::size_t id = 0; id < now.size(); ++id) {
                turned[id] += std::remainder(now[id].phase - last[id].phase, full_turn);
                spans[id] = spans[id].including({turned[id], turned[id]});
            }
            last = now;
        }
        const auto count = std::ranges::count_if(
            spans, [](Range span) { return span.high - span.low >= full_turn; });
        EXPECT_EQ(count > 0, circles);
        EXPECT_NEAR(test::metric(run, "circling"), static_cast<double>(count) / 200, 0.006);
        EXPECT_EQ(test::metric(run, "state"), circles ? 4 : 3);
    }
}

TEST(Swarmalators, LapsAreCountedAfreshAfterAnyChangeOfParameters) {
    Replay run(test::preset("active-wave").script);
    run.seek(2000);
    ASSERT_GT(test::metric(run, "circling"), 0);
    for (const char* key : {"phase_attraction", "coupling", "spread", "noise", "position_noise"}) {
        Replay changed = run;
        changed.record(test::set(run.script().model(), key, 0.01));
        changed.advance();
        EXPECT_EQ(test::metric(changed, "circling"), 0) << key;
    }
}

TEST(Swarmalators, AnAverageOfStatesIsTheCommonest) {
    Script script = test::preset("static-async").script;
    script.events = {{2500, test::set(script.model(), "coupling", 5)}};
    EXPECT_EQ(test::settled(script, "state", 300, 0), 0);
    EXPECT_EQ(test::settled(script, "state", 300, 200), 1);
}

}  // namespace
}  // namespace throng
