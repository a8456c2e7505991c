// The vector evaluator against a plain walk over the tree, and against the C library.

#include "bytecode/kernel.hpp"
#include "support/random_edits.hpp"
#include "support/random_rules.hpp"
#include "support/rules_walker.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace throng {
namespace {

using States = test::RulesWalker::States;

States states_of(const Replay& run) {
    States states{{"position", test::positions(run)}};
    for (const auto& [name, x, y] :
         {std::tuple{"p", "p", ""}, {"q", "q", ""}, {"v", "v_x", "v_y"}}) {
        const std::vector<double> xs = test::column(run, x);
        const std::vector<double> ys =
            *y != 0 ? test::column(run, y) : std::vector<double>(xs.size());
        for (std::size_t id = 0; id < xs.size(); ++id) states[name].push_back({xs[id], ys[id]});
    }
    return states;
}

std::vector<double> in_a_row(const States& states, std::initializer_list<double> measures) {
    std::vector<double> row(measures);
    for (const auto& [name, values] : states) {
        for (const Vec2 value : values) row.insert(row.end(), {value.x, value.y});
    }
    return row;
}

/// Random rules, with agents and a network to try them on.
struct Trial {
    explicit Trial(std::uint64_t seed)
        : random(seed, Purpose("rules trial"), 0), text(test::any_rules(random)) {
        const std::size_t count = seed % 10 == 0 ? 140 : 1 + test::pick(random, 40);
        walker = {.statements = rules::parse(text),
                  .numbers = {{"gain", 0.7},
                              {"reach", 3},
                              {"time", 0},
                              {"dt", 0.125},
                              {"width", 19},
                              {"height", 8},
                              {"count", static_cast<double>(count)}},
                  .boundary = std::array{"torus", "box", "open"}.at(seed % 3)};
        std::string rest = "parameters = {width = 19, height = 8, time_step = 0.125, boundary = '" +
                           walker.boundary + "'}\nnetwork.edges = [";
        for (std::size_t id = 1; id < count; ++id) {
            const Edge& edge =
                walker.edges.emplace_back(Edge{test::pick(random, id), id, random.between(0.5, 2)});
            rest += '[' + std::to_string(edge.from) + ',' + std::to_string(id) + ',' +
                    exact(edge.weight) + "],";
        }
        rest += "]\n";
        for (std::size_t id = 0; id < count; ++id) {
            for (const auto& [key, size] : {std::pair{"[[agents]]\nposition = [", 19}, {", ", 8}})
                rest += key + exact(random.between(0, size));
            for (const char* key : {"]\nv = [", ", ", "]\np = ", "\nq = "})
                rest += key + exact(random.between(-1, 2));
            rest += '\n';
        }
        script = test::parse(test::rules_file(text, rest)).script;
    }

    /// The measures now, and the state after a step.
    std::vector<double> walk(const States& now) const {
        return in_a_row(walker.step(now), {walker.measure(now, "m0"), walker.measure(now, "m1")});
    }

    Random random;
    std::string text;
    test::RulesWalker walker;
    Script script;
};

bool are_close(double a, double b, double share) {
    return std::abs(a - b) <= share * (1 + std::abs(b));
}

std::uint64_t trials() {
    const char* const asked = std::getenv("THRONG_RULES_TRIALS");
    return asked != nullptr ? std::strtoull(asked, nullptr, 10) : 120;
}

TEST(RulesEvaluator, AgreesWithAPlainWalkOnRandomPrograms) {
    std::size_t compared = 0;
    std::size_t all = 0;
    for (std::uint64_t seed = 0; seed < trials(); ++seed) {
        Trial trial(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + ", " + trial.walker.boundary + '\n' +
                     trial.text);
        Replay run(trial.script);
        const States now = states_of(run);
        const std::vector<double> expected = trial.walk(now);
        const std::array measures{test::metric(run, "m0"), test::metric(run, "m1")};
        ASSERT_TRUE(run.advance());
        const std::vector<double> found = in_a_row(states_of(run), {measures[0], measures[1]});

        // A value that rounding can tip over a step, as in floor(length(unit(v))), proves nothing.
        std::vector<bool> is_firm(expected.size(), true);
        for (const Range shift : {Range{1, 1}, {-1, -1}, {-1, 1}, {-1, 1}}) {
            trial.walker.blur = [&](double value) {
                return value * (1 + 1e-13 * trial.random.between(shift.low, shift.high));
            };
            const std::vector<double> blurred = trial.walk(now);
            for (std::size_t place = 0; place < expected.size(); ++place)
                is_firm[place] = is_firm[place] && are_close(blurred[place], expected[place], 1e-9);
        }
        for (std::size_t place = 0; place < expected.size(); ++place, ++all) {
            if (!is_firm[place]) continue;
            ++compared;
            ASSERT_TRUE(are_close(found[place], expected[place], 1e-8))
                << place << ": " << found[place] << ", not " << expected[place];
        }
    }
    EXPECT_GT(compared, all * 95 / 100);
}

TEST(RulesEvaluator, RandomProgramsHaveOneHashOnEveryInstructionSetAndThreadCount) {
    for (std::uint64_t seed = 0; seed < trials() / 3; ++seed) {
        const Trial trial(seed);
        // Enough for several blocks, and starts and steps that draw lots.
        const Script script =
            test::parse(test::rules_file(
                            trial.text + "state r = sum(nearest(2), normal())\nnoise p = 0.1 * "
                                         "r\nnoise v = 1\nnoise q = 1",
                            "parameters = {count = 300, width = 30, height = 25, boundary = '" +
                                trial.walker.boundary + "'}\nnetwork.edges = [[1, 2]]"))
                .script;
        std::optional<std::pair<std::uint64_t, double>> first;
        for (const std::string& instructions : instruction_sets()) {
            set_instruction_set(instructions);
            set_thread_count(first ? 3 : 1);
            Replay run(script);
            run.seek(2);
            const std::pair outcome(run.simulation().state_hash(), test::metric(run, "m0"));
            EXPECT_EQ(outcome, first.value_or(outcome)) << instructions << '\n' << trial.text;
            first = outcome;
        }
    }
    set_instruction_set("auto");
    set_thread_count(0);
}

/// The worst over many arguments, in units of the last place.
template <class Draw, class Truth>
double worst_error(bytecode::Op op, const Draw& draw, const Truth& truth) {
    Random random(1, Purpose("arguments"), 0);
    double worst = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto [a, b] = draw(random);
        const double expected = truth(a, b);
        const double unit = std::nextafter(std::abs(expected), INFINITY) - std::abs(expected);
        const double error = std::abs(bytecode::work_out(op, {a, b}) - expected) / unit;
        if (!(error <= worst)) worst = std::isnan(error) ? INFINITY : error;
    }
    return worst;
}

/// MinGW's own loses digits near a large multiple of pi, so that is taken away first, in pieces
/// whose products are exact.
double sine_ahead_by(int quarters, double angle) {
    const double whole = std::nearbyint(angle / (std::numbers::pi / 2));
    long double rest = angle;
    for (const long double piece : {0x1.921fb544p+0L, 0x1.0b4611a6p-34L, 0x1.3198a2e037073p-69L})
        rest -= whole * piece;
    const auto quadrant = static_cast<unsigned>(static_cast<int>(whole) + quarters) % 4;
    return static_cast<double>((quadrant % 2 == 0 ? std::sin(rest) : std::cos(rest)) *
                               (quadrant < 2 ? 1 : -1));
}

TEST(RulesEvaluator, FunctionsAreWithinAFewPlacesOfTheCLibrarys) {
    using bytecode::Op;
    const auto sized = [](double low, double high, bool is_signed = true) {
        return [=](Random& random) {
            const auto one = [&] {
                return std::pow(10, random.between(low, high)) *
                       (is_signed && random.fraction() < 0.5 ? -1 : 1);
            };
            return Vec2{one(), one()};
        };
    };
    EXPECT_LE(
        worst_error(Op::Sin, sized(-9, 6), [](double a, double) { return sine_ahead_by(0, a); }),
        3);
    EXPECT_LE(
        worst_error(Op::Cos, sized(-9, 6), [](double a, double) { return sine_ahead_by(1, a); }),
        3);
    EXPECT_LE(worst_error(Op::Exp, sized(-9, 2.85), [](double a, double) { return std::exp(a); }),
              3);
    EXPECT_LE(worst_error(Op::Tanh, sized(-20, 3), [](double a, double) { return std::tanh(a); }),
              5);
    EXPECT_LE(
        worst_error(Op::Log, sized(-320, 308, false), [](double a, double) { return std::log(a); }),
        3);
    EXPECT_LE(
        worst_error(Op::Log, sized(-0.3, 0.3, false), [](double a, double) { return std::log(a); }),
        4);
    EXPECT_LE(
        worst_error(Op::Atan2, sized(-2, 2), [](double a, double b) { return std::atan2(a, b); }),
        4);
    // The logarithm's error is multiplied by the exponent.
    EXPECT_LE(worst_error(Op::Power, sized(-1, 1, false),
                          [](double a, double b) { return std::pow(a, b); }),
              80);
}

TEST(RulesEvaluator, AwkwardNumbersGiveWhatMathematicsSaysOnEveryInstructionSet) {
    using bytecode::Op;
    constexpr double endless = std::numeric_limits<double>::infinity();
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const std::vector<std::tuple<Op, double, double, double>> cases{
        {Op::Divide, -1, 0, -endless},
        {Op::Divide, 0, 0, none},
        {Op::Exp, 710, 0, endless},
        {Op::Exp, -endless, 0, 0},
        {Op::Exp, 0, 0, 1},
        {Op::Exp, none, 0, none},
        {Op::Exp, -745, 0, 5e-324},
        {Op::Log, 0, 0, -endless},
        {Op::Log, -1, 0, none},
        {Op::Log, endless, 0, endless},
        {Op::Log, 1, 0, 0},
        {Op::Sin, endless, 0, none},
        {Op::Cos, 0, 0, 1},
        {Op::Tanh, -endless, 0, -1},
        {Op::Tanh, none, 0, none},
        {Op::Atan2, 0, 0, 0},
        {Op::Atan2, -0.0, -1, std::numbers::pi},
        {Op::Atan2, none, 1, none},
        {Op::Atan2, 1, none, none},
        {Op::Power, 2, 3, 8},
        {Op::Power, -2, 3, -8},
        {Op::Power, 2, -2, 0.25},
        {Op::Power, -8, 0.5, none},
        {Op::Power, 0, 0, 1},
        {Op::Power, 0, 1.5, 0},
        {Op::Power, 0, -1.5, endless},
        {Op::Power, -1, 1001, -1},
        {Op::Mod, -1, 3, 2},
        {Op::Mod, 1, -3, -2},
        {Op::Mod, 6, 3, 0},
        {Op::Mod, -1e-20, 1, 0},
        {Op::Mod, 1, 0, none},
        {Op::Floor, -0.5, 0, -1},
        {Op::Floor, 1e300, 0, 1e300},
        {Op::Floor, 3e9 + 0.5, 0, 3e9},
        {Op::Floor, none, 0, none},
        {Op::Min, none, 1, none},
        {Op::Min, 1, none, none},
        {Op::Max, none, 1, none},
        {Op::Max, 1, none, none},
        {Op::Less, none, 1, 0},
        {Op::AtMost, none, 1, 0},
        {Op::Equal, none, none, 0}};
    for (const std::string& instructions : instruction_sets()) {
        set_instruction_set(instructions);
        for (const auto& [op, a, b, expected] : cases) {
            const double found = bytecode::work_out(op, {a, b});
            EXPECT_TRUE(found == expected || (std::isnan(found) && std::isnan(expected)))
                << instructions << ": " << static_cast<int>(op) << " of " << a << ", " << b
                << " is " << found;
        }
        EXPECT_LE(std::abs(bytecode::work_out(Op::Sin, {1e300})), 1);
    }
    set_instruction_set("auto");
}

TEST(RulesEvaluator, ComparingSquaresIsExactlyComparingDistances) {
    Random random(1, Purpose("radii"), 0);
    for (int trial = 0; trial < 5000; ++trial) {
        const double radius = random.between(0, 100);
        const double within = bytecode::work_out(bytecode::Op::SquareWithin, {radius});
        const double below = bytecode::work_out(bytecode::Op::SquareBelow, {radius});
        ASSERT_TRUE(std::sqrt(within) <= radius &&
                    std::sqrt(std::nextafter(within, INFINITY)) > radius);
        ASSERT_TRUE(std::sqrt(below) < radius &&
                    std::sqrt(std::nextafter(below, INFINITY)) >= radius);
    }
}

}  // namespace
}  // namespace throng
