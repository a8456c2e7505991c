// Statistics, settling, continuation and space, from the command line.

#include "support/support.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace throng {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Measuring : public testing::Test {
protected:
    /// Its standard output. `$L` is a small loop, of two distributions and from two seeds.
    std::string output_of(const std::string& command) const {
        const test::Outcome outcome = test::shell(
            "set -e; L='throng-cli sweep fireflies --set count=40 --vary "
            "distribution=uniform,normal --vary "
            "coupling=0:2:1 --continue both --repeats 2 --steps 300'\n" +
                command,
            folder);
        EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
        return outcome.out;
    }

    nlohmann::json report_of(const std::string& arguments) const {
        return nlohmann::json::parse(output_of("throng-cli run --json " + arguments));
    }

    test::TemporaryFolder folder;
};

TEST_F(Measuring, StatisticsAreThoseOfEveryStepAndASweepsRowHasThemToo) {
    const std::string flags = " --seconds 10 --average-last 5 --statistics";
    const auto report =
        report_of("vicsek --set noise=4 --every 1 --metrics m.csv" + flags)["metrics"];
    const test::Table steps(folder / "m.csv");
    std::array<double, 5> moments{};
    for (std::size_t step = 301; step <= 600; ++step) {
        for (const int power : {1, 2, 4})
            moments.at(power) += std::pow(steps.at(step, "polarisation").value(), power) / 300;
    }
    EXPECT_NEAR(report["polarisation_variance"], moments[2] - moments[1] * moments[1], 1e-12);
    EXPECT_NEAR(report["polarisation_binder"], 1 - moments[4] / (3 * moments[2] * moments[2]),
                1e-12);

    output_of("throng-cli sweep vicsek --vary noise=3,4 -o s.csv" + flags);
    const test::Table rows(folder / "s.csv");
    for (const auto& [key, value] : report.items())
        EXPECT_EQ(rows.at(1, key), value.get<double>()) << key;
}

TEST_F(Measuring, ADriftIsFlaggedInTheReportAndTheRowsAndCanBeWaitedOut) {
    const std::string slow = "threshold --set coupling=0.9";
    EXPECT_THAT(output_of("throng-cli run " + slow),
                testing::AllOf(HasSubstr("(still drifting)"), HasSubstr("--until-settled")));
    EXPECT_EQ(report_of(slow)["settled"], false);
    EXPECT_EQ(report_of(slow)["drifting"][0], "coherence");
    const auto patient = report_of(slow + " --until-settled 600");
    EXPECT_EQ(patient["settled"], true);

    const std::string sweep =
        "throng-cli sweep threshold --vary coupling=0.9,3 --seconds 20 -o s.csv 2>&1";
    EXPECT_THAT(output_of(sweep), HasSubstr("still drifting in 1 of 2 runs"));
    EXPECT_EQ(test::Table(folder / "s.csv").at(0, "settled"), 0);
    EXPECT_EQ(test::Table(folder / "s.csv").at(1, "settled"), 1);
    EXPECT_EQ(output_of(sweep + " --until-settled 600"), "");
    EXPECT_EQ(test::Table(folder / "s.csv").at(0, "steps"), patient["step"].get<double>());
    EXPECT_EQ(test::Table(folder / "s.csv").at(0, "coherence"),
              patient["metrics"]["coherence"].get<double>());
}

TEST_F(Measuring, AContinuedSweepIsOneRunWhoseParameterChanges) {
    EXPECT_THAT(
        output_of("$L -o s.csv; cat s.csv"),
        testing::AllOf(StartsWith("run,seed,distribution,coupling,direction,"),
                       HasSubstr("\n7,2,normal,0,up,"), HasSubstr("\n23,2,normal,0,down,")));
    std::string text = "model = 'kuramoto'\nseed = 2\nparameters = {count = 40, coupling = 0}\n";
    const std::array couplings{0, 1, 2, 2, 1, 0};
    for (std::size_t link = 1; link < couplings.size(); ++link)
        text += "[[events]]\nstep = " + std::to_string(300 * link) +
                "\nset = {coupling = " + std::to_string(couplings.at(link)) + "}\n";
    test::write_file(folder / "one.throng", text);
    output_of("throng-cli run one.throng --steps 1800 --every 150 --metrics one.csv");
    const test::Table rows(folder / "s.csv");
    const test::Table one(folder / "one.csv");
    const std::array runs{7, 9, 11, 19, 21, 23};
    for (std::size_t link = 0; link < runs.size(); ++link) {
        EXPECT_EQ(rows.at(runs.at(link), "coherence"), one.at(2 * link + 2, "coherence")) << link;
        EXPECT_EQ(one.at(2 * link + 1, "coupling"), couplings.at(link));
    }
}

TEST_F(Measuring, AContinuedSweepIsTheSameInShardsResumedOrFromItsFile) {
    output_of(
        "$L --jobs 1 -o one.csv; $L --jobs 3 -o - | cmp - one.csv\n"
        "for k in 1 2 3; do $L --shard $k/3 -o p$k.csv; done; throng-cli merge p?.csv -o - | cmp - "
        "one.csv\n"
        "throng-cli sweep one.sweep.throng -o - | cmp - one.csv\n"
        "(ulimit -f 3; $L --jobs 1 -o r.csv || true); [ -e r.csv.partial ]; $L --resume -o r.csv; "
        "cmp r.csv one.csv");
}

TEST_F(Measuring, ParametersMoveTogetherAndMeansAreOverTheSeeds) {
    output_of(
        "throng-cli sweep vicsek --vary count=25,100,400 --vary noise=1,4 --vary size=2.5,5,10 "
        "--together count,size --steps 50 --repeats 2 -o s.csv --means means.csv\n"
        "throng-cli sweep s.sweep.throng -o - | cmp - s.csv");
    const test::Table rows(folder / "s.csv");
    const test::Table means(folder / "means.csv");
    ASSERT_EQ(rows.size(), 12);
    ASSERT_EQ(means.size(), 6);
    for (std::size_t row = 0; row < means.size(); ++row) {
        EXPECT_EQ(means.at(row, "count"), 4 * std::pow(means.at(row, "size").value(), 2));
        const double first = rows.at(2 * row, "polarisation").value();
        const double second = rows.at(2 * row + 1, "polarisation").value();
        EXPECT_NEAR(means.at(row, "polarisation").value(), (first + second) / 2, 1e-12);
        EXPECT_NEAR(means.at(row, "polarisation_sd").value(),
                    std::abs(first - second) / std::sqrt(2), 1e-12);
    }
}

#if THRONG_GUI
TEST_F(Measuring, ExportedMeansDoNotReplaceTheRunsThatTheyAreOf) {
    output_of("throng-cli sweep vicsek --vary noise=1,4 --steps 5 -o s.csv; cp s.csv kept");
    const test::Outcome outcome =
        test::shell("throng s.sweep.throng --chart sweep --means --export s.csv", folder);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("would be lost"));
    output_of("cmp s.csv kept");
}

TEST_F(Measuring, AnExportCannotBePresented) {
    const test::Outcome outcome = test::shell("throng birds --present --export x.png", folder);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--present excludes --export"));
}
#endif

TEST_F(Measuring, TrajectoriesHaveAnyColumnAndCanBeUnwrapped) {
    const std::string run =
        "throng-cli run vicsek --set count=1 --set noise=0 --set stride=1 --steps 60 --every 60 ";
    EXPECT_THAT(output_of(run + "--trajectories - --columns all"),
                StartsWith("step,time,id,x,y,heading,neighbours\n"));
    output_of(run + "--trajectories t.csv --columns heading --unwrap");
    const test::Table table(folder / "t.csv");
    EXPECT_NEAR(table.at(1, "x").value() - table.at(0, "x").value(),
                60 * std::cos(table.at(0, "heading").value()), 1e-3);
    EXPECT_NEAR(table.at(1, "y").value() - table.at(0, "y").value(),
                60 * std::sin(table.at(0, "heading").value()), 1e-3);
}

TEST_F(Measuring, EveryKindOfModelHasEveryMeasureOfSpace) {
    test::write_file(folder / "typed.throng",
                     test::rules_file("next position = position + random_direction()\n"));
    for (const std::string name : {"birds", "vicsek", "active-wave", "hall", "typed.throng"}) {
        const std::string table =
            output_of("throng-cli run " + name + " --seconds 2 --average-last 1 --space -");
        EXPECT_THAT(table, StartsWith("measure,across,value\nvelocity_correlation,")) << name;
        for (const std::string measure :
             {"pair_correlation", "number_fluctuations", "mean_squared_displacement",
              "cluster_sizes", "correlation_length"})
            EXPECT_THAT(table, HasSubstr('\n' + measure + ',')) << name;
        EXPECT_THAT(table, testing::Not(testing::ContainsRegex("nan|inf"))) << name;
    }
}

TEST_F(Measuring, MistakesAreNamedBeforeAnyRun) {
    const std::string sweep = "sweep vicsek --seconds 5 -o s.csv --vary count=10,20 ";
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"run vicsek --statistics", "--average-last"},
             {"run vicsek --seconds 30 --until-settled 10", "is less than the 30 s"},
             {"run vicsek --trajectories t.csv --columns headng", "heading"},
             {"run vicsek --trajectories t.txt --columns all", "end the name in .csv"},
             {"run fireflies --space s.csv", "agents have places"},
             {sweep + "--continue", "restarts the run"},
             {sweep + "--together count,size", "size is not varied"},
             {sweep + "--vary size=1,2,3 --together count,size",
              "count has 2 values and size has 3"},
             {sweep + "--means s.csv", "named twice"}}) {
        const test::Outcome outcome = test::shell("throng-cli " + arguments, folder);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_THAT(folder.file_names(), testing::IsEmpty());
}

}  // namespace
}  // namespace throng
