// Exports, from the real window and from the command line with no display.

#include "export/clip.hpp"
#include "export/export_dialog.hpp"
#include "io/read_file.hpp"
#include "painting/frame_painter.hpp"
#include "ui/window_fixture.hpp"

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QImageReader>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QSvgRenderer>

namespace throng::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

QImage image_at(const std::filesystem::path& path) {
    return QImage(QString::fromStdString(path));
}

/// The share of the pixels that are drawn on in either picture in which the two plainly differ.
double unlikeness(const QImage& one, const QImage& other, QColor ground) {
    const auto apart = [](QRgb a, QRgb b) {
        return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) +
               std::abs(qBlue(a) - qBlue(b));
    };
    double drawn = 0;
    double different = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x) {
            drawn += std::max(apart(one.pixel(x, y), ground.rgb()),
                              apart(other.pixel(x, y), ground.rgb())) > 40
                         ? 1
                         : 0;
            different += apart(one.pixel(x, y), other.pixel(x, y)) > 150 ? 1 : 0;
        }
    }
    return different / drawn;
}

class ExportCommand : public testing::Test {
protected:
    test::Outcome sh(const std::string& command) const {
        return test::shell("unset DISPLAY QT_QPA_PLATFORM\n" + command, folder);
    }

    std::string succeed(const std::string& command) const {
        const test::Outcome outcome = sh("set -e\n" + command);
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_EQ(outcome.err, "") << command;
        return outcome.out;
    }

    void refuse(const std::string& command, const std::string& message, int status) const {
        const test::Outcome outcome = sh(command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }

    test::TemporaryFolder folder;
};

std::string probe(const std::string& name) {
    return "ffprobe -v error -count_frames -show_entries "
           "stream=width,height,avg_frame_rate,nb_read_frames:format_tags=comment -of csv=p=0 "
           "file:" +
           name;
}

TEST_F(ExportCommand, PicturesHaveTheirSizeAndSayWhereTheyCameFrom) {
    succeed(
        "for kind in png svg pdf; do throng birds --seed 7 --seconds 2 --size 5001x333 --export "
        "p.$kind; done");
    const std::string source = "model=flock seed=7 step=120 version=" THRONG_VERSION;
    EXPECT_EQ(image_at(folder / "p.png").size(), QSize(5001, 333));
    EXPECT_EQ(image_at(folder / "p.png").text("Comment").toStdString(), source);
    EXPECT_THAT(read_file(folder / "p.svg"), HasSubstr("<desc>" + source));
    EXPECT_THAT(succeed("pdfinfo p.pdf"), HasSubstr(source));
    EXPECT_THAT(succeed("pdftotext p.pdf -; pdfimages -list p.pdf | wc -l"),
                testing::ContainsRegex("Neighbours(.|\n)*2\n$"));
}

TEST_F(ExportCommand, ASpiralIsOneVectorStrokeAndTheSvgLooksLikeThePng) {
    succeed(
        "for kind in png svg; do throng four-dogs --size 900x700 --theme light --export d.$kind; "
        "done");
    const QString svg = QString::fromStdString(read_file(folder / "d.svg"));
    EXPECT_FALSE(svg.contains("<image"));
    EXPECT_TRUE(svg.contains(">Runner</text>"));
    EXPECT_EQ(
        svg.split('\n').filter(QRegularExpression(R"(<polyline.*points="(\S+ ){300,})")).size(), 4);

    QImage drawn(900, 700, QImage::Format_RGB32);
    QPainter painter(&drawn);
    QSvgRenderer(svg.toUtf8()).render(&painter);
    EXPECT_LT(unlikeness(drawn, image_at(folder / "d.png"), Qt::white), 0.05);
}

TEST_F(ExportCommand, AChartsCsvHasEverySampleAndItsBandIsOverSeeds) {
    // Long enough that the window's chart has been thinned.
    succeed(
        "A='birds --set count=9 --seconds 900'; throng $A --chart milling --export c.csv\n"
        "throng-cli run $A --every 1 --metrics - | cut -d, -f1,2,4 | cmp - c.csv\n"
        "throng birds --seconds 2 --seeds 3 --export band.csv\n"
        "for seed in 1 2 3; do throng-cli run birds --seconds 2 --seed $seed --metrics $seed.csv; "
        "done");
    EXPECT_EQ(test::Table(folder / "c.csv").size(), 54'001);
    double sum = 0;
    double squares = 0;
    for (const char* name : {"1.csv", "2.csv", "3.csv"}) {
        const double value = test::Table(folder / name).at(20, "polarisation").value();
        sum += value;
        squares += value * value;
    }
    EXPECT_NEAR(test::Table(folder / "band.csv").at(120, "polarisation").value(), sum / 3, 1e-12);
    EXPECT_NEAR(test::Table(folder / "band.csv").at(120, "polarisation_sd").value(),
                std::sqrt((squares - sum * sum / 3) / 2), 1e-9);
    EXPECT_EQ(succeed("throng rule-by-rule --seconds 1 --export r.csv; head -1 r.csv"),
              "step,time,polarisation_a,polarisation_b,polarisation_c\n");
}

TEST_F(ExportCommand, AFigureTakesItsStyleAndKeepsTextAsText) {
    succeed(
        "for kind in svg pdf png; do throng birds --seconds 20 --chart mean_speed --title "
        "'<b>&\"a' --x-title When --log-x "
        "--x-range 0.1:100 --y-range 50:250 --size 85x60mm --font-size 7.5 --export f.$kind; done");
    const std::string svg = read_file(folder / "f.svg");
    for (const char* text : {">&lt;b&gt;&amp;&quot;a<", ">When<", ">0.1<", ">10<", ">100<", ">250<",
                             "font-size=\"10\""})
        EXPECT_THAT(svg, HasSubstr(text));
    EXPECT_THAT(svg, Not(HasSubstr(">0<")));
    EXPECT_THAT(succeed("pdfinfo f.pdf"), HasSubstr("241 x 170 pts"));
    EXPECT_EQ(image_at(folder / "f.png").size(), QSize(2008, 1417));
    refuse("throng birds --chart milling --log-y --y-range 0:1 --export f.svg", "above 0", 2);
    refuse("throng birds --title a --export f.svg", "--chart", 2);
    for (const std::string flag : {"--title a", "--x-range 0:1", "--size 9x9", "--theme dark"})
        refuse("throng birds --export f.csv " + flag, "numbers alone", 2);
    refuse("throng birds --export f.jpg", "must end in", 2);
}

TEST_F(ExportCommand, ASweepsFigureIsMadeFromItsRowsOnlyIfTheyCanBeTrusted) {
    succeed(
        "throng-cli sweep birds --vary count=5,9,20 --seconds 1 -o s.csv; cp s.csv true.csv\n"
        "again() { throng s.sweep.throng --chart sweep --export $1; }\n"
        "sed -i -E '2s/(,[^,]*){4}$/7&/' s.csv; again a.csv; cmp a.csv s.csv\n"
        "sed -i -E '4s/(,[^,]*){4}$/7&/' s.csv; again a.csv; cmp a.csv true.csv; again s.svg; grep "
        "-q '>Boids<' "
        "s.svg");
}

TEST_F(ExportCommand, AHeatMapTakesTheScaleOfItsColours) {
    // With one boid, the polarisation is 1 in every cell.
    succeed(
        "throng-cli sweep birds --set count=1 --vary cohesion_weight=1,2 --vary margin=9,99 "
        "--seconds 1 -o s.csv");
    const std::string draw = "throng s.sweep.throng --chart sweep --size 600x400 ";
    const auto colour_with = [&](const std::string& flags) {
        succeed(draw + flags + " --export s.png");
        return image_at(folder / "s.png").pixelColor(200, 100);
    };
    const auto palette = palette_of(Theme::light(), ColourMap::Sequential);
    EXPECT_EQ(colour_with("").rgb(), palette[shade_of(1)].rgb());
    EXPECT_EQ(colour_with("--colour-range 0:5").rgb(), palette[shade_of(0.2)].rgb());
    EXPECT_EQ(colour_with("--colour-range 2:5").rgb(), palette[shade_of(0)].rgb());
    EXPECT_EQ(colour_with("--colour-range 0.1:100 --log-colour").rgb(),
              palette[shade_of(1.0 / 3)].rgb());
    succeed(draw + "--colour-title Order --export s.svg; grep -q '>Order<' s.svg");
    refuse("throng birds --chart milling --log-colour --export f.svg", "heat map", 2);
    refuse("throng threshold --chart sweep --log-colour --export f.svg", "heat map", 2);
}

TEST_F(ExportCommand, ClipsHaveEveryFrameAtTheirSizeAndRate) {
    EXPECT_EQ(succeed("throng birds --from 1 --seconds 2.5 --size 640x360 --with-charts --export "
                      "./-a:b.mp4\n" +
                      probe("-a:b.mp4")),
              "640,360,60/1,90\nmodel=flock seed=1 step=60 last_step=149 version=" THRONG_VERSION
              "\n");
    EXPECT_THAT(
        succeed("throng orca-door --seconds 2 --size 321x181 --export c.gif\n" + probe("c.gif")),
        testing::StartsWith("321,181,25/1,50\n"));
    EXPECT_THAT(read_file(folder / "c.gif"), HasSubstr("model=crowd seed=1 step=0"));

    // Frame 31 of a clip from 1 s is the picture at 1.5 s, and not its neighbour.
    succeed(
        "B='birds --size 640x360'; throng $B --from 1 --seconds 2 --export v.mp4; ffmpeg -v error "
        "-i v.mp4 v%d.png\n"
        "throng $B --seconds 1.5 --export still.png; throng $B --from 1 --seconds 2 --export "
        "n-%03d.png; cmp n-031.png still.png");
    const QImage still = image_at(folder / "still.png");
    const QColor ground = Theme::dark().canvas;
    EXPECT_LT(3 * unlikeness(image_at(folder / "v31.png"), still, ground),
              unlikeness(image_at(folder / "v32.png"), still, ground));
    EXPECT_NEAR(image_at(folder / "v31.png").pixelColor(2, 2).blue(), ground.blue(), 3);
    refuse("throng birds --size 641x360 --export o.mp4", "even, as in 642x360", 2);
    refuse("throng birds --from 5 --seconds 2 --export o.mp4", "no frames", 2);
}

TEST_F(ExportCommand, EveryFrameOfAGifIsItsPictureInFewerColours) {
    // The colour wheel, over charts, takes thousands of colours.
    succeed(R"(
        T="$(which throng) fireflies --from 2 --seconds 2.4 --fps 25 --size 480x360 --with-charts"
        PATH=/nowhere $T --export c.gif; $T --export again.gif; cmp c.gif again.gif
        $T --export true%01d.png; ffmpeg -v error -i c.gif seen%d.png)");
    for (int frame = 1; frame <= 10; ++frame) {
        const QImage truth = image_at(folder / ("true" + std::to_string(frame) + ".png"));
        const QImage seen = image_at(folder / ("seen" + std::to_string(frame) + ".png"));
        ASSERT_EQ(seen.size(), truth.size());
        EXPECT_EQ(seen.pixel(1, 1), truth.pixel(1, 1));
        int worst = 0;
        double total = 0;
        for (int pixel = 0; pixel < 480 * 360; ++pixel) {
            const QPoint place(pixel % 480, pixel / 480);
            for (const auto channel : std::array<int (*)(QRgb), 3>{qRed, qGreen, qBlue}) {
                const int error =
                    std::abs(channel(seen.pixel(place)) - channel(truth.pixel(place)));
                worst = std::max(worst, error);
                total += error;
            }
        }
        EXPECT_LT(total / (3 * 480 * 360), 1) << frame;
        EXPECT_LT(worst, 64) << frame;
    }
}

TEST_F(ExportCommand, AFailureOrCtrlCKeepsTheOldFileAndLeavesNothingElse) {
    succeed("for name in o.gif o.mp4 o.png o.svg o-01.png; do echo old > $name; done");
    for (const std::string name : {"o.gif", "o.mp4", "o.png", "o.svg", "o-%02d.png"}) {
        refuse("ulimit -f 4; throng birds --seconds 1 --size 800x600 --export " + name,
               name.ends_with("mp4") ? "ffmpeg failed" : "File too large", 1);
        refuse("throng birds --export nowhere/" + name, "cannot be written: No such file", 1);
        refuse("throng birds --seconds 100000 --export " + name +
                   " & until ls -A | grep -q '^.throng' || [ $((++n)) = 100 ]; do sleep 0.02; "
                   "done; sleep 0.5; kill $!; wait $!",
               "stopped; no file", 1);
    }
    refuse("T=$(which throng); PATH=/nowhere $T birds --export o.mp4",
           "install ffmpeg”, and start Throng again. A GIF or numbered PNGs need nothing more: "
           "export to a name such as o.gif or o-%04d.png",
           1);
    EXPECT_THAT(folder.file_names(), ElementsAre("o-01.png", "o.gif", "o.mp4", "o.png", "o.svg"));
    EXPECT_EQ(succeed("sort -u o*"), "old\n");
}

TEST_F(Window, ExportedPicturesLookLikeTheView) {
    for (const std::string name : {"birds", "current", "exodus", "living-flock", "pillars",
                                   "polygon-chase", "office", "honeycomb", "fireflies"}) {
        ExperimentFile experiment = test::preset(name);
        experiment.saved = Saved{.step = 100};
        launch(experiment);
        const QImage shown = picture();
        QImage painted(shown.size(), QImage::Format_RGB32);
        painted.fill(Theme::dark().canvas);
        QPainter painter(&painted);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_frame(painter, snapshot().frame(), viewport().pane_layouts().front(), Theme::dark());
        paint_pane_text(painter, snapshot().panes, viewport().pane_layouts(), Theme::dark());
        EXPECT_LT(unlikeness(shown, painted, Theme::dark().canvas), 0.05) << name;
    }
}

TEST_F(Window, TheViewLooksTheSameWithoutOpenGl) {
    for (const std::string name : {"birds", "living-flock", "office", "fireflies"}) {
        ExperimentFile experiment = test::preset(name);
        experiment.saved = Saved{.step = 100};
        launch(experiment);
        const QImage with_opengl = picture();
        qputenv("THRONG_NO_OPENGL", "1");
        launch(experiment);
        qunsetenv("THRONG_NO_OPENGL");
        EXPECT_LT(unlikeness(with_opengl, picture(), Theme::dark().canvas), 0.05) << name;
    }
}

// app/web/tests has what the page then does. Here a copy of the program is given stand-ins.
TEST_F(ExportCommand, AWebPageNeedsThisReleasesPlayer) {
    succeed("mkdir -p bin share/throng; cp \"$(command -v throng)\" bin");
    refuse("bin/throng birds --export f.html", "./run web", 1);
    const std::string slot = R"(<script type="application/json" id="experiment">)";
    const auto install = [&](const std::string& version) {
        test::write_file(folder / "share/throng/player.html",
                         "<meta content=\"Throng " + version + "\">" + slot + "</script>");
    };
    install("0.0.1");
    refuse("bin/throng birds --export f.html", "./run web", 1);
    install(THRONG_VERSION);
    refuse("bin/throng birds --seconds 2 --export f.html", "#step=N", 2);
    succeed("bin/throng birds --seed 77 --export f.html");
    EXPECT_THAT(read_file(folder / "f.html"),
                testing::AllOf(HasSubstr(slot + R"({"name":"f.throng")"), HasSubstr("seed = 77")));
}

class Exporting : public Window {
protected:
    ExportDialog& open(Qt::Key key, const QString& format) {
        press(key, Qt::ControlModifier);
        auto& form = dialog<ExportDialog>();
        find<QComboBox>("format", &form).setCurrentText(format);
        return form;
    }

    void click(ExportDialog& form, const QString& button) {
        QTest::qWait(100);
        wait_until([&] { return find(button, &form).isEnabled(); });
        QTest::mouseClick(&find(button, &form), Qt::LeftButton);
    }

    void save(ExportDialog& form, const std::string& name, const QString& outcome = "Saved") {
        click(form, "save");
        choose_file(folder / name);
        wait_until([&] { return job_text(form).contains(outcome); });
    }
};

TEST_F(Exporting, AChartIsStyledCopiedAndSavedInEveryFormat) {
    document().seek(120);
    ExportDialog& form = open(Qt::Key_E, "PNG");
    fill_in(form, "seeds", "2");
    fill_in(form, "title", "Mine");
    fill_in(form, "y_high", "-1");
    fill_in(form, "y_low", "0");
    wait_until([&] { return job_text(form).contains("lower end first"); });
    EXPECT_FALSE(find("save", &form).isEnabled());
    fill_in(form, "y_high", "2");
    click(form, "copy");
    EXPECT_EQ(QGuiApplication::clipboard()->image().size(), QSize(3307, 2126));
    for (const char* name : {"c.png", "c.svg", "c.pdf", "c.csv"}) save(form, name, name);
    EXPECT_THAT(read_file(folder / "c.svg"), HasSubstr(">Mine<"));
    EXPECT_THAT(read_file(folder / "c.pdf"), testing::StartsWith("%PDF"));
    click(form, "copy");
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(), read_file(folder / "c.csv"));
    EXPECT_EQ(
        test::shell("throng birds --seconds 2 --seeds 2 --export x.csv && cmp x.csv c.csv", folder)
            .status,
        0);
}

TEST_F(Exporting, AChartAndItsSeedsAreFixedOnlyWhileItIsWritten) {
    ExportDialog& form = open(Qt::Key_E, "SVG");
    wait_until([&] { return find("save", &form).isEnabled(); });
    auto& job = find<JobBar>("job", &form);
    std::vector<bool> enabled;
    const QObject watcher;
    QObject::connect(&job, &JobBar::busy_changed, &watcher, [&] {
        if (!job.busy()) return;
        for (const char* name : {"chart", "seeds"})
            enabled.push_back(find(name, &form).isEnabled());
    });
    save(form, "c.svg");
    find<QLineEdit>("seeds", &form).setText("2");
    EXPECT_THAT(enabled, ElementsAre(false, false, true, true));
}

TEST_F(Exporting, AWebPageOpensAtThePausedStepOrElsePlays) {
    if (!std::filesystem::exists(THRONG_PROGRAMS "/../share/throng/player.html"))
        GTEST_SKIP() << "./run web builds the player";
    const auto page = [this](const std::string& name) {
        find<QAction>("export_web_page").trigger();
        choose_file(folder / name);
        wait_until([&] { return std::filesystem::exists(folder / name); });
        return read_file(folder / name);
    };
    document().seek(90);
    settle();
    EXPECT_TRUE(page("paused.html").find(R"([saved]\nstep = 90\n)") != std::string::npos);
    document().set_playing(true);
    EXPECT_TRUE(page("playing.html").find("[saved]") == std::string::npos);
}

TEST_F(Exporting, APictureIsOfThePresentMomentAndAFailureIsTold) {
    document().seek(90);
    ExportDialog& form = open(Qt::Key_P, "PNG");
    fill_in(form, "width", "700");
    fill_in(form, "height", "500");
    save(form, "v1.5");
    test::shell("throng birds --seconds 1.5 --size 700x500 --export x.png", folder);
    EXPECT_EQ(image_at(folder / "v1.5.png").text("Comment"),
              image_at(folder / "x.png").text("Comment"));
    EXPECT_LT(
        unlikeness(image_at(folder / "v1.5.png"), image_at(folder / "x.png"), Theme::dark().canvas),
        0.01);

    std::filesystem::create_symlink("/dev/full", folder / "full.5.png");
    click(form, "save");
    choose_file(folder / "full.5");
    answer(QMessageBox::Yes);
    wait_until([&] { return job_text(form).contains("No space left"); });
}

TEST_F(Exporting, AClipIsMadeOrCancelled) {
    ExportDialog& form = open(Qt::Key_M, "MP4");
    fill_in(form, "width", "480");
    fill_in(form, "height", "360");
    fill_in(form, "to", "1");
    find<QCheckBox>("with_charts", &form).setChecked(true);
    save(form, "c");
    EXPECT_THAT(test::shell(probe("c.mp4"), folder).out, testing::StartsWith("480,360,60/1,60\n"));

    fill_in(form, "to", "3600");
    save(form, "long.gif", "left");
    QTest::mouseClick(&find<QPushButton>({}, &find("job", &form)), Qt::LeftButton);
    wait_until([&] { return job_text(form).startsWith("Cancelled"); });
    EXPECT_THAT(folder.file_names(), ElementsAre("c.mp4"));
}

TEST_F(Exporting, AClipsPreviewGoesToWhicheverEndIsChanged) {
    ExportDialog& form = open(Qt::Key_M, "GIF");
    const auto shows = [&](const char* field, const QString& seconds) {
        const QImage before = find<QLabel>("preview", &form).pixmap().toImage();
        fill_in(form, field, seconds);
        wait_until([&] {
            return find<QLabel>("moment_label", &form).text() == seconds + " s" &&
                   find<QLabel>("preview", &form).pixmap().toImage() != before;
        });
    };
    shows("to", "6");
    shows("from", "2");
    fill_in(form, "speed", "8");
    save(form, "fast");
    EXPECT_EQ(QImageReader(QString::fromStdString(folder / "fast.gif")).imageCount(), 13);
}

TEST_F(ExportCommand, ASpeededClipTakesItsFramesFromLaterSteps) {
    succeed(
        "throng birds --from 1 --seconds 9 --speed 4 --fps 1 --size 320x200 --export f-%01d.png\n"
        "throng birds --seconds 5 --size 320x200 --export five.png");
    EXPECT_THAT(folder.file_names(), ElementsAre("f-1.png", "f-2.png", "five.png"));
    EXPECT_EQ(image_at(folder / "f-2.png"), image_at(folder / "five.png"));
    refuse("throng birds --speed 2 --export x.png", "for a clip", 2);
}

TEST_F(ExportCommand, TheClockIsAddedAndTheLegendLeftOut) {
    const auto svg = [&](const std::string& arguments) {
        return succeed("throng " + arguments + " --seconds 2.5 --export x.svg; cat x.svg");
    };
    EXPECT_THAT(svg("vicsek"), testing::AllOf(HasSubstr(">Heading<"), Not(HasSubstr(">2.5 s<"))));
    EXPECT_THAT(svg("vicsek --clock --no-legend"),
                testing::AllOf(Not(HasSubstr(">Heading<")), HasSubstr(">2.5 s<")));
    EXPECT_THAT(svg("fireflies --chart coherence"), HasSubstr(">Predicted<"));
    EXPECT_THAT(svg("fireflies --chart coherence --no-legend"), Not(HasSubstr(">Predicted<")));
    test::write_file(folder / "two.throng",
                     "model = 'crowd'\nview.colour_by = 'group'\n"
                     "agents = [{position = [0, 0]}, {position = [2, 0], group = 1}]");
    test::write_file(folder / "one.throng",
                     "model = 'crowd'\nview.colour_by = 'group'\nagents = [{position = [0, 0]}]");
    EXPECT_THAT(svg("two.throng"), HasSubstr(">Group<"));
    EXPECT_THAT(svg("one.throng"), Not(HasSubstr(">Group<")));
}

TEST_F(ExportCommand, TitlesAndNotesHaveTheirMathematicsSet) {
    test::write_file(folder / "a.throng", "model = 'flock'\nnotes = 'Here $\\omega^2$ <b>'");
    EXPECT_THAT(
        succeed("throng a.throng --seconds 0 --with-notes --export a.pdf; pdftotext a.pdf -"),
        testing::AllOf(HasSubstr("ω"), HasSubstr("<b>"), Not(HasSubstr("$"))));
    EXPECT_THAT(
        succeed(
            R"(throng birds --seconds 1 --chart groups --title '$5 or $6' --y-title '$\sqrt{\alpha}$' --export a.svg; cat a.svg)"),
        testing::AllOf(HasSubstr(">α<"), HasSubstr(">$5 or $6<"), Not(HasSubstr("sqrt"))));
    refuse(R"(throng birds --seconds 1 --chart groups --title '$\nope$' --export a.svg)",
           "shown as typed", 0);
}

TEST_F(Exporting, WithoutFfmpegAGifIsOffered) {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", "/nowhere");
    press(Qt::Key_M, Qt::ControlModifier);
    auto& form = dialog<ExportDialog>();
    EXPECT_TRUE(job_text(form).contains("apt install ffmpeg"));
    fill_in(form, "to", "0.2");
    save(form, "f.gif");
    qputenv("PATH", path);
    EXPECT_THAT(folder.file_names(), ElementsAre("f.gif"));
    EXPECT_EQ(QImageReader(QString::fromStdString(folder / "f.gif")).imageCount(), 5);
}

TEST_F(Window, AnExportsFormOpensWithItsFirstFieldInFocus) {
    trigger("export_chart");
    auto& form = dialog<ExportDialog>();
    wait_until([&] { return find<QPushButton>("copy", &form).isEnabled(); });
    EXPECT_EQ(form.focusWidget(), &find<QComboBox>("chart", &form));
}

TEST_F(Window, AChartCannotBeCopiedWhileItIsBeingReplayed) {
    play(20);
    trigger("export_chart");
    auto& form = dialog<ExportDialog>();
    const auto& copy = find<QPushButton>("copy", &form);
    wait_until([&] { return copy.isEnabled(); });
    find<QLineEdit>("seeds", &form).setText("2");
    EXPECT_FALSE(copy.isEnabled());
    wait_until([&] { return copy.isEnabled(); });
}

}  // namespace
}  // namespace throng::ui
