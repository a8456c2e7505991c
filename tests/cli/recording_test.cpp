#include "support/support.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace throng {
namespace {

using testing::HasSubstr;

class RecordingCommands : public testing::Test {
protected:
    /// `$T` is the folder of sample tracks.
    test::Outcome sh(const std::string& command) const {
        return test::shell("set -e; T='" +
                               test::source_path("tests/fuzz/samples/import/tracks").string() +
                               "'\n" + command,
                           folder);
    }

    std::string output_of(const std::string& command) const {
        const test::Outcome outcome = sh(command);
        EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
        return outcome.out;
    }

    test::TemporaryFolder folder;
};

TEST_F(RecordingCommands, TracksGoInAndComeOutAgainWithTheirIds) {
    EXPECT_THAT(output_of("throng-cli import $T/juelich.txt -o a.throng"),
                testing::StartsWith(
                    "A recording of 2 tracks over 5 frames at 25 a second, 0.29 by 0.14 m"));
    EXPECT_THAT(output_of("throng-cli run a.throng --every 1 --trajectories -"),
                testing::EndsWith("\n4,0.16,1,0.395,0.3825\n"));
    output_of(
        "for kind in csv txt; do throng-cli run a.throng --every 1 --trajectories a.$kind; gzip -k "
        "a.$kind\n"
        "throng-cli import a.$kind.gz --set unit=m -o b.throng; throng-cli run b.throng --every 1 "
        "--trajectories b.$kind; cmp a.$kind b.$kind; done");
    EXPECT_THAT(output_of("throng-cli import $T/trex_fish*.csv -o fish.throng"),
                HasSubstr("2 tracks"));
}

TEST_F(RecordingCommands, ALongRecordingIsRunToItsEndOnItsPlan) {
    output_of(
        "(echo id,time,x,y; for t in $(seq 0 300); do echo 1,$t,$t,1; done) > walk.csv\n"
        "echo 'POLYGON ((0 0, 400 0, 400 2, 0 2, 0 0))' > hall.wkt\n"
        "throng-cli import walk.csv --set unit=m --plan hall.wkt -o walk.throng\n"
        "sed -i '/^.scene.$/a measuring_areas = [\"POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))\"]' "
        "walk.throng");
    const auto report = nlohmann::json::parse(output_of("throng-cli run walk.throng --json"));
    EXPECT_EQ(report["time"], 300);
    EXPECT_NEAR(report["metrics"]["voronoi_density"], 1.0 / 800, 1e-12);
}

TEST_F(RecordingCommands, NothingIsAveragedOrSettledPastTheEnd) {
    output_of(
        "(echo id,time,x,y; for t in $(seq 0 300); do echo 1,$t,$((t*t)),1; done) > a.csv\n"
        "throng-cli import a.csv -o a.throng");
    const test::Outcome beyond =
        sh("throng-cli run a.throng --seconds 600 --average-last 500 --json");
    EXPECT_THAT(beyond.err, HasSubstr("past the end of the recording"));
    EXPECT_EQ(nlohmann::json::parse(beyond.out)["metrics"]["agents"], 1);
    const auto waited = nlohmann::json::parse(
        output_of("throng-cli run a.throng --seconds 200 --until-settled 9000 --json"));
    EXPECT_EQ(waited["time"], 300);
    EXPECT_EQ(waited["settled"], false);
}

TEST_F(RecordingCommands, TypedRulesStartWithTheRecordedHeadings) {
    output_of(
        "printf 'id,time,x,y\\n1,0,1,1\\n1,1,1,2\\n2,0,3,1\\n2,1,3,2\\n' > a.csv\n"
        "throng-cli import a.csv -o a.throng");
    const test::Outcome outcome =
        sh("throng-cli run typed-vicsek --start-from a.throng --set count=9 --steps 0 --json");
    EXPECT_NEAR(nlohmann::json::parse(outcome.out)["metrics"]["polarisation"], 1, 1e-9);
    EXPECT_THAT(outcome.err, HasSubstr("count has no effect"));
}

TEST_F(RecordingCommands, AFitIsReportedAndSavedAndCanBeMadeAgainFromThat) {
    const std::string search = " --vary noise=0:6 --match polarisation --json";
    const std::string printed = output_of(
        "throng-cli run vicsek --set count=30 --set noise=2 --seed 70 --seconds 8 --trajectories "
        "t.csv >&2; throng-cli import t.csv -o t.throng >&2\n"
        "throng-cli fit vicsek --set count=30 --to t.throng -o fitted.throng" +
        search);
    const auto report = nlohmann::json::parse(printed);
    const auto& noise = report["parameters"]["noise"];
    EXPECT_TRUE(noise["low"] < 2 && noise["high"] > 2 && noise["decided"] == true) << printed;
    EXPECT_NEAR(report["metrics"]["polarisation"]["fitted"],
                report["metrics"]["polarisation"]["recorded"], 0.05);
    const ExperimentFile fitted = read_experiment(folder / "fitted.throng").experiment;
    EXPECT_EQ(fitted.script.start.parameters[index_of("noise", fitted.model().parameters)],
              noise["best"]);
    EXPECT_EQ(output_of("throng-cli fit fitted.throng --jobs 3" + search), printed);
}

TEST_F(RecordingCommands, AModelStartsFromAFrame) {
    output_of(
        "throng-cli run birds --start-from mystery --start-frame 50 --steps 0 --state boids.csv "
        "--save s.throng\n"
        "throng-cli run mystery --steps 50 --state seen.csv; cmp <(throng-cli run s.throng --state "
        "-) boids.csv");
    const test::Table boids(folder / "boids.csv");
    const test::Table seen(folder / "seen.csv");
    ASSERT_EQ(boids.size(), 40);
    for (const std::string_view column : {"x", "y", "vx", "vy"})
        EXPECT_NEAR(boids.at(39, column).value(), seen.at(39, column).value(), 1e-3);
}

TEST_F(RecordingCommands, NoOutputReplacesTheRecordingThatARunStartsFrom) {
    output_of("throng-cli import $T/juelich.txt -o a.throng; cp a.throng kept");
    for (const std::string flag : {"--save", "--state", "--metrics"}) {
        const test::Outcome outcome =
            sh("throng-cli run birds --start-from a.throng " + flag + " ./a.throng");
        EXPECT_EQ(outcome.status, 2) << flag;
        EXPECT_THAT(outcome.err, HasSubstr("would be lost"));
    }
    output_of("cmp a.throng kept");
}

TEST_F(RecordingCommands, WhatIsMissingIsNamed) {
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"import $T/sleap.csv -o a.throng", "--set frame_rate="},
             {"import $T/juelich-bare.txt --set frame_rate=16 -o a.throng", "--set unit="},
             {"import $T/sleap.csv $T/juelich.txt -o a.throng",
              "not like those of the file before"},
             {"fit birds --vary margin=0:9", "--to"},
             {"fit birds --to $T/tidy.csv --vary margin=0:9", "`import` makes one"},
             {"fit birds --to mystery --vary margin=0:9:1", "write KEY=FROM:TO"},
             {"fit birds --to mystery --vary margin=0:9 --match polarization,sped", "mean_speed"},
             {"run birds --start-from mystery --start-frame 201", "0 to 200"}}) {
        const test::Outcome outcome = sh("throng-cli " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_THAT(sh("throng-cli run mystery --set start_time=21").err, HasSubstr("lasts only 20 s"));
    EXPECT_THAT(folder.file_names(), testing::IsEmpty());
}

}  // namespace
}  // namespace throng
