// The samples are one scene, as each tracker would write it: two animals over five frames, of whom
// the second is lost in the middle one.

#include "io/read_file.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using intake::Topic;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::filesystem::path sample_of_tracks(const std::string& name) {
    return test::source_path("tests/fuzz/samples/import/tracks/" + name);
}

Tracks tracks_in(const std::string& text, const intake::Answers& answers = {}) {
    const auto tracks = test::imported(text, answers).loaded.experiment.model().tracks;
    return tracks ? *tracks : Tracks();
}

void expect_the_scene(const Tracks& tracks, double up) {
    EXPECT_EQ(tracks.facts().frame_rate, 25);
    EXPECT_EQ(tracks.facts().frames, 5);
    EXPECT_EQ(tracks.facts().unit, "m");
    ASSERT_EQ(tracks.sightings().size(), 9);
    EXPECT_EQ(tracks.in_frame(2).size(), 1);
    for (const auto [track, frame, position] : tracks.sightings()) {
        EXPECT_NEAR(position.x, 0.105 + 0.2 * track + 0.0225 * frame, 1e-12);
        EXPECT_NEAR(position.y, up * (0.4025 - 0.08 * track + 0.015 * frame), 1e-12);
    }
}

TEST(TrackImport, EveryLayoutGivesTheSameScene) {
    const intake::Answers both{{Topic::FrameRate, "25"}, {Topic::Unit, "cm"}};
    for (const auto& [name, answers, up] :
         std::vector<std::tuple<std::string, intake::Answers, double>>{
             {"tidy.csv", both, -1},
             {"juelich.txt", {}, 1},
             {"juelich-bare.txt", both, 1},
             {"idtracker.csv", {{Topic::Unit, "cm"}}, -1},
             {"deeplabcut.csv", {{Topic::FrameRate, "25"}, {Topic::PixelsPerMetre, "100"}}, -1},
             {"sleap.csv", both, -1},
             {"sleap.csv",
              {{Topic::FrameRate, "25"}, {Topic::Unit, "cm"}, {Topic::YAxis, "up"}},
              1},
             {"trackmate.csv", {}, -1},
             {"eth.txt", {{Topic::FrameRate, "250"}, {Topic::Unit, "cm"}}, 1}}) {
        SCOPED_TRACE(name);
        const std::string text = read_file(sample_of_tracks(name));
        expect_the_scene(tracks_in(text, answers), up);
        if (answers.contains(Topic::FrameRate)) {
            EXPECT_THAT(test::question_about(text), StartsWith("frame_rate:"));
        }
    }
    intake::Interview interview("fish");
    const std::array files{sample_of_tracks("trex_fish1.csv"), sample_of_tracks("trex_fish0.csv")};
    const Tracks fish = *import_files(files, interview).loaded.experiment.model().tracks;
    expect_the_scene(fish, -1);
    EXPECT_THAT(fish.facts().names, ElementsAre("trex_fish0", "trex_fish1"));
}

TEST(TrackImport, APartAndALikelihoodCanBeChosen) {
    const std::string text = read_file(sample_of_tracks("deeplabcut.csv"));
    const Tracks tails = tracks_in(text, {{Topic::FrameRate, "25"}, {Topic::Part, "tail"}});
    EXPECT_EQ(tails.facts().unit, "px");
    EXPECT_THAT(tails.facts().names, ElementsAre("ann", "bob"));
    EXPECT_EQ(tails.sightings().size(), 8);
    EXPECT_EQ(tails[0].position, (Vec2{8.5, -40.25}));
    EXPECT_EQ(
        tracks_in(text, {{Topic::FrameRate, "25"}, {Topic::Likelihood, "0"}}).sightings().size(),
        10);
}

TEST(TrackImport, AUnitIsConvertedLabelledOrAskedFor) {
    const auto first = [](const std::string& header) {
        const Tracks tracks = tracks_in(header + "\n1,0,250,0\n1,1,260,0\n");
        return exact(tracks[0].position.x) + ' ' + tracks.facts().unit + ' ' +
               exact(tracks.facts().frame_rate);
    };
    EXPECT_EQ(first("id,time,x,y"), "250 u 1");
    EXPECT_EQ(first("ID,Time (ms),X [mm],Y [mm]"), "0.25 m 1000");
    EXPECT_EQ(first("animal,t_min,x_cm,y_cm"), "2.5 m " + exact(1.0 / 60));
    EXPECT_EQ(first("id,time,x (micron),y (micron)"), "250 µm 1");
    const std::string rows = "1 0 2.5 3.5 170\n1 1 2.6 3.5 170\n";
    EXPECT_THAT(test::question_about("#framerate: 16\n" + rows), StartsWith("unit:"));
    EXPECT_THAT(test::question_about(rows, {{Topic::PixelsPerMetre, "100"}}),
                HasSubstr("frame rate. How many"));
    EXPECT_EQ(tracks_in("#framerate: 16\n#X,Y,Z: the coordinates (in centimetres)\n" + rows)[0]
                  .position.x,
              0.025);
    EXPECT_EQ(tracks_in("#framerate: 16\n" + rows, {{Topic::Unit, "none"}})[0].position.x, 2.5);
}

TEST(TrackImport, ARateComesFromTheWholeSpanOfRoundedTimes) {
    for (const double rate : {30.0, 29.97, 60.0, 240.0}) {
        std::string wide = "seconds,x1,y1\n0.000,nan,nan\n";
        for (int frame = 1; frame < 3000; ++frame) {
            if (frame % 97 != 5)
                wide += fixed(frame / rate, 3) + ',' + std::to_string(frame) + ",1\n";
        }
        const Tracks tracks = tracks_in(wide);
        EXPECT_EQ(tracks.facts().frame_rate, rate);
        for (const Tracks::Sighting& each : tracks.sightings())
            ASSERT_EQ(each.frame, each.position.x) << rate;
    }
    EXPECT_THAT(test::question_about("id,frame,time,x,y\n1,0,0,0,0\n1,1,0.1,1,0\n1,2,5,2,0\n"),
                StartsWith("frame_rate:"));
    EXPECT_EQ(tracks_in("x1,y1\n1,1\n,\n\n3,1\n4,1\n", {{Topic::FrameRate, "5"}})[1].frame, 2);
}

TEST(TrackImport, ATableAsPeopleSaveItIsTheSame) {
    const Tracks plain = tracks_in("id,time,x,y\n3,0,1.5,2\n3,0.5,2.5,2\n8,0.5,0,7\n");
    EXPECT_THAT(plain.facts().ids, ElementsAre(3, 8));
    for (const std::string text :
         {"\xEF\xBB\xBFid;time;x;y\r\n3;0;1,5;2\r\n;;;\r\n3;0,5;2,5;2\r\n8;0,5;0;7",
          "Trial "
          "4\n\n\"\",\"id\",\"time\",\"x\",\"y\"\n0,8.0,0.5,0,7\n1,3,0.5,2.5,2\n2,3.0,0,1.5,2\n3,8,"
          "0,NA,NA\n",
          "id\ttime\tx\ty\tu\tv\n3\t0\t1.5\t2\t1\t1\nid\ttime\tx\ty\tu\tv\n3\t0.5\t2.5\t2\n8\t0."
          "5\t0\t7\n8\t0.5\t0\t7\n"})
        EXPECT_EQ(tracks_in(text), plain) << text;
}

TEST(TrackImport, ABrokenRowNamesItsLine) {
    for (const auto& [row, message] : std::vector<std::pair<std::string, std::string>>{
             {"1,2,abc,4", "x must be a number"},
             {"1,2,3", "y is missing"},
             {"1,2.5,3,4", "whole number"},
             {"1,,3,4", "the frame is missing"},
             {"1,2,3,4,5", "5 cells"},
             {"1,2,1e30,4", "x must be a number within"},
             {"1,1,9,9", "same frame on line 3"},
             {"1,9999999999,3,4", "the limit is 20,000,000 frames"}}) {
        EXPECT_THAT(test::refusal_of([&] {
                        tracks_in("id,frame,x,y\n1,0,0,0\n1,1,1,0\n" + row + "\n1,3,3,0\n",
                                  {{Topic::FrameRate, "10"}});
                    }),
                    testing::AllOf(StartsWith("f:4: "), HasSubstr(message)));
    }
}

TEST(TrackImport, CoarseTimesAreNotTakenForGaps) {
    const auto table = [](double rate, int lost_every) {
        std::string text = "id,time,x,y\n";
        for (int frame = 0; frame <= 600; ++frame) {
            for (int id = 0; id < 2; ++id) {
                if (id == 0 || frame % lost_every != 1)
                    text += std::to_string(id) + ',' + fixed(frame / rate, 2) + ',' +
                            exact(frame / rate) + ",1\n";
            }
        }
        return text;
    };
    for (const double rate : {60, 100}) {
        const Tracks tracks = tracks_in(table(rate, 3));
        EXPECT_EQ(tracks.facts().frame_rate, rate);
        EXPECT_EQ(tracks.facts().frames, 601);
    }
}

TEST(TrackImport, OnlyWhatIsSaidOfPositionsGivesTheirUnit) {
    const std::string rows = "# framerate: 16\n1 0 1.5 1 1.7\n1 1 2.5 1 1.7\n";
    EXPECT_EQ(tracks_in("# door, width in cm: 120\n# X,Y,Z: coordinates (in metres)\n" + rows)[0]
                  .position.x,
              1.5);
    EXPECT_THAT(test::question_about("# z: height in cm\n" + rows), StartsWith("unit:"));
    EXPECT_EQ(tracks_in("id,time (us),x,y\n1,0,0,1\n1,40000,1,1\n").facts().frame_rate, 25);
    EXPECT_EQ(tracks_in("id,time,x,y\n1,0,0,1\n1,1,1,1\n", {{Topic::Unit, "um"}}).facts().unit,
              "µm");
    EXPECT_THAT(test::refusal_of([] { tracks_in("id,time,x (cm),y (mm)\n1,0,0,1\n1,1,1,1\n"); }),
                HasSubstr("x is in cm and its y in mm"));
}

TEST(TrackImport, ARateIsTheNumberBeforeFps) {
    for (const std::string remark : {"camera 2, filmed at 25 fps", "take 3: 25fps", "fps = 25"})
        EXPECT_EQ(
            tracks_in("# " + remark + "\nid,frame,x,y\n1,0,0,0\n1,1,1,0\n").facts().frame_rate, 25)
            << remark;
}

TEST(TrackImport, RsRowNamesAndEthsEightColumnsAreRead) {
    for (const std::string text :
         {"\"id\" \"frame\" \"x\" \"y\"\n\"1\" 7 780 1.5 2.5\n\"2\" 7 786 3.5 4.5\n",
          "7.8e+02 7.0e+00 1.5 0.0e+00 2.5 5 0 5\n7.86e+02 7.0e+00 3.5 0.0e+00 4.5 5 0 5\n"}) {
        const Tracks tracks = tracks_in(text, {{Topic::FrameRate, "15"}});
        EXPECT_THAT(tracks.facts().ids, ElementsAre(7));
        EXPECT_EQ(tracks.facts().frame_rate, 2.5);
        EXPECT_EQ(tracks[1].position, (Vec2{3.5, 4.5}));
    }
}

TEST(TrackImport, NoBrokenRowPassesForACommentOrATitle) {
    const auto refusal = [](const std::string& text) {
        return test::refusal_of([&] { tracks_in(text, {{Topic::FrameRate, "1"}}); });
    };
    EXPECT_THAT(refusal("frame,id,x,y\n0,1,0,0\n#DIV/0!,1,1,1\n"), HasSubstr(":3: "));
    EXPECT_THAT(refusal("frame,id,x,y\n#DIV/0!,1,1,1\n1,1,0,0\n"), HasSubstr(":2: "));
    EXPECT_THAT(refusal("#DIV/0! 0 1.4 0.5\n1 1 1.5 0.5\n1 2 1.6 0.5\n"), HasSubstr(":1: "));
    EXPECT_THAT(refusal("x1,y1\n1,1\n#N/A,#N/A\n3,1\n4,1\n"), HasSubstr(":3: "));
    EXPECT_EQ(tracks_in("#NOTE! by hand\nid time x y\n1 0 0 0\n1 1 1 0\n").sightings().size(), 2);
    EXPECT_THAT(refusal("0 1 oops 0.5\n1 1 1.5 0.5\n2 1 2.5 0.5\n"), HasSubstr(":1: "));
}

TEST(TrackImport, ARowOfTotalsIsNoTrack) {
    const Imported imported =
        test::imported(read_file(sample_of_tracks("sleap.csv")) +
                           "Total,18,17.1,8.1,231.5,354.25,7.2,180.25,309.5\n",
                       {{Topic::FrameRate, "25"}, {Topic::Unit, "cm"}});
    expect_the_scene(*imported.loaded.experiment.model().tracks, -1);
    EXPECT_THAT(imported.findings, HasSubstr("rows of totals (1)"));
}

TEST(TrackImport, NetworksAreNotTakenForTracks) {
    for (const std::string text :
         {"source,target,x1,y1,x2,y2\n0,1,0.5,0.5,1.5,1.5\n1,2,1.5,1.5,2.5,0.5\n",
          "% sym weighted\n1 2 0.5 1200000000\n2 3 1.5 1200000400\n",
          "0 1 0.5 0.5\n1 0 0.5 0.5\n1 1 0 0.5\n1 0 0.5 0\n"})
        EXPECT_TRUE(test::imported(text).loaded.experiment.script.start.network) << text;
}

TEST(TrackImport, AFlickerIsNotTakenForAnEdgeThatWraps) {
    std::string text = "id,time,x,y\n";
    for (int frame = 0; frame < 200; ++frame)
        text += "1," + std::to_string(frame) + ',' +
                exact(frame % 20 == 9 ? 0 : 100 + 0.01 * frame) + ",0\n";
    EXPECT_EQ(tracks_in(text).facts().period, Vec2());
    EXPECT_THAT(test::imported(text).loaded.warnings,
                ElementsAre(HasSubstr("cross half the scene in one frame: 20")));
    EXPECT_EQ(tracks_in(text, {{Topic::Period, "120x0"}}).facts().period, (Vec2{120, 0}));
}

TEST(TrackImport, APeriodOfOverAThousandIsMadeRoundToo) {
    std::string text = "id,time,x,y\n";
    for (int frame = 0; frame < 500; ++frame)
        text += "1," + std::to_string(frame) + ',' +
                exact(std::fmod(37.3 * frame + 5 + 20 * std::sin(frame), 1200)) + ",0\n";
    EXPECT_EQ(tracks_in(text).facts().period.x, 1200);
}

}  // namespace
}  // namespace throng
