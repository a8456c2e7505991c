// Rewind, compare and sweep, in the real window.

#include "charts/chart_view.hpp"
#include "io/read_file.hpp"
#include "models/registry.hpp"
#include "support/decay_model.hpp"
#include "sweep/figure.hpp"
#include "sweep_window/sweep_chart.hpp"
#include "sweep_window/sweep_form.hpp"
#include "sweep_window/sweep_window.hpp"
#include "text/numbers.hpp"
#include "timeline/timeline.hpp"
#include "ui/window_fixture.hpp"

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QInputDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace throng::ui {
namespace {

using testing::HasSubstr;

ExperimentFile birds_with_a_past() {
    return test::parse(
        "model = 'flock'\nevents = [{ step = 744, set = { cohesion_weight = 2 } }, { step = 900, "
        "action = 'scatter' }]\nsaved.step = 1200");
}

TEST_F(Window, TheTimelineIsDraggedBackSteppedAndPlayedOn) {
    const Script script = birds_with_a_past().script;
    launch(birds_with_a_past());
    auto& timeline = find<Timeline>();
    const auto at = [&](Step step) {
        return QPoint(static_cast<int>(timeline.pixel_of(step)), 10);
    };
    QTest::mousePress(&timeline, Qt::LeftButton, {}, at(1100));
    for (Step step = 1100; step >= 300; step -= 10) move_mouse(timeline, at(step), Qt::LeftButton);
    QTest::mouseRelease(&timeline, Qt::LeftButton, {}, at(300));
    settle();
    const Step rewound = snapshot().step;
    EXPECT_LE(std::abs(rewound - 300), 4);
    EXPECT_EQ(parameter("cohesion_weight"), 0.8);

    for (int presses = 0; presses < 3; ++presses) press(Qt::Key_Comma);
    settle();
    EXPECT_EQ(snapshot().state_hash, test::hash_after(script, rewound - 3));
    play(10);
    EXPECT_EQ(snapshot().state_hash, test::hash_after(script, snapshot().step));
    EXPECT_EQ(snapshot().reach, 1200);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, TheListOfEventsGoesToEachAndUndoRestoresALostFuture) {
    launch(birds_with_a_past());
    const auto old_end = snapshot().state_hash;
    QTest::mouseClick(&find("events"), Qt::LeftButton);
    auto& list = find<QListWidget>("event_list");
    ASSERT_EQ(list.count(), 3);
    EXPECT_EQ(list.item(1)->text(), "12.4 s: cohesion 0.8 to 2");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(1)).center());
    settle();
    EXPECT_EQ(snapshot().step, 744);

    drag_slider("alignment_weight", 0.8);
    EXPECT_EQ(snapshot().reach, 744);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    press(Qt::Key_BracketRight);
    settle();
    EXPECT_EQ(snapshot().step, 900);
    QTest::keyClick(&find<Timeline>(), Qt::Key_End);
    settle();
    EXPECT_EQ(snapshot().state_hash, old_end);
}

TEST_F(Window, AnotherModelIsSetBesideTheFirstEditedInItsOwnTermsAndSaved) {
    launch(birds_with_a_past());
    trigger("compare_vicsek");
    settle();
    ASSERT_EQ(snapshot().panes.size(), 2);
    EXPECT_EQ(snapshot().step, 1200);
    EXPECT_EQ(find<ChartView>("polarisation").diagram().curves.size(), 2);

    viewport().zoom(3);
    const Camera camera = document().camera();
    press(Qt::Key_2);
    settle();
    EXPECT_EQ(document().camera(), Camera());
    viewport().zoom(2);
    EXPECT_EQ(window->findChild<QWidget*>("cohesion_weight"), nullptr);
    type_value("noise", "2.5");
    viewport().setFocus();
    play(20);
    save_as(folder / "both.throng");
    const ExperimentFile saved = read_experiment(folder / "both.throng").experiment;
    EXPECT_EQ(saved.script, birds_with_a_past().script);
    EXPECT_EQ(saved.view.camera, camera);
    const Script& second = saved.variants.at(0).script;
    EXPECT_THAT(second.events,
                testing::ElementsAre(Event{1200, test::set(second.model(), "noise", 2.5)}));
    EXPECT_EQ(snapshot().state_hash, test::hash_after(second, snapshot().step));

    for (int edits = 0; edits < 2; ++edits) press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(snapshot().panes.size(), 1);
    type_value("cohesion_weight", "3");
    EXPECT_EQ(parameter("cohesion_weight"), 3);
}

TEST_F(Window, APagesControlIsNeverTakenForAnotherModels) {
    const std::string page =
        "page = 1\nshowing = 1\n[[pages]]\npreset = 'birds'\ncontrol = 'count'\ntry = 10\n";
    launch(test::parse("model = 'vicsek'\n" + page));
    press(Qt::Key_PageDown);
    settle();
    EXPECT_EQ(snapshot().parameters,
              default_experiment(find_model("vicsek")).script.start.parameters);

    launch(test::parse("model = 'flock'\nvariants = [{model = 'kuramoto'}]\n" + page));
    EXPECT_NE(find("key_controls").findChild<QWidget*>("count"), nullptr);
    press(Qt::Key_2);
    settle();
    EXPECT_EQ(find("key_controls").findChild<QWidget*>("count"), nullptr);
}

TEST_F(Window, AModelFromOutsideTheCoreGetsItsPanelAndChartAndIsLetGo) {
    const ModelRegistration registration(test::decay_model("distance 1"));
    launch(test::parse("model = 'decay'\nmoments = 'area 2'"));
    const std::weak_ptr<const Model> model = document().shared_model();
    type_value("rate", "5");
    viewport().setFocus();
    play(10);
    EXPECT_NEAR(find<ChartView>("area").diagram().curves.at(0).points.back().y,
                std::pow(0.95, 2 * snapshot().step), 1e-12);
    document().open({test::preset("birds")});
    wait_until([&] { return model.expired(); });
}

TEST_F(Window, CompareSplitsTheViewAndIsSaved) {
    launch(birds_with_a_past());
    press(Qt::Key_C);
    settle();
    type_value("separation_weight", "3");
    ASSERT_EQ(snapshot().panes.size(), 2);
    EXPECT_EQ(snapshot().panes[0].differences, "Separation 1.5");
    EXPECT_EQ(snapshot().panes[1].differences, "Separation 3");
    trigger("name_run");
    dialog<QInputDialog>().setTextValue("<b>=1");
    dialog<QInputDialog>().accept();
    QTest::mouseClick(&control<QCheckBox>("compare_bar"), Qt::LeftButton, {}, {6, 10});
    type_value("max_speed", "200");
    viewport().setFocus();
    play(30);
    const std::string second = hexadecimal(snapshot().state_hash.value());
    EXPECT_EQ(find<ChartView>("polarisation").diagram().curves.at(1).label, "B: <b>=1");

    QTest::mouseClick(&viewport(), Qt::LeftButton, {},
                      box_of(viewport().pane_layouts().front()).center().toPoint());
    settle();
    EXPECT_EQ(parameter("separation_weight"), 1.5);
    EXPECT_EQ(parameter("max_speed"), 200);
    const std::string first = hexadecimal(snapshot().state_hash.value());
    EXPECT_NE(first, second);

    save_as(folder / "two.throng");
    EXPECT_THAT(test::shell("throng-cli run two.throng", folder).out, HasSubstr(first));
    EXPECT_THAT(test::shell("throng-cli run two.throng --run b", folder).out, HasSubstr(second));
    ExperimentFile saved = read_experiment(folder / "two.throng").experiment;
    launch(saved);
    EXPECT_EQ(snapshot().panes.at(1).label, "<b>=1");
    EXPECT_EQ(banner_text(), "");
    saved.variants.front().script.events.pop_back();
    launch(saved);
    wait_until([&] { return banner_text().contains("run B's state hash"); });
}

TEST_F(Window, EveryModelCanBeComparedRewoundAndChartedLate) {
    for (const char* name : {"wanderers", "four-dogs", "door", "fireflies"}) {
        launch(test::preset(name));
        for (const Qt::Key key : {Qt::Key_C, Qt::Key_C, Qt::Key_C}) {
            press(key);
            settle();
        }
        ASSERT_EQ(snapshot().panes.size(), 3) << name;
        for (const Step step : {200, 70}) {
            document().seek(step);
            settle();
        }
        EXPECT_EQ(snapshot().state_hash, test::hash_after(test::preset(name).script, 70)) << name;
        document().set_charted(0, false);
        document().set_charted(0, true);
        settle();
        wait_until([&] { return snapshot().plot->panels.back().complete; });
        EXPECT_EQ(std::ranges::count(snapshot().plot->panels.back().curves, Plot::Style::Measured,
                                     &Plot::Curve::style),
                  3)
            << name;
        press(Qt::Key_C, Qt::ShiftModifier);
        settle();
        EXPECT_EQ(snapshot().panes.size(), 2) << name;
    }
}

TEST_F(Window, ASweepIsSetUpRunAndClickedAndAgreesWithTheCommandLine) {
    launch(test::preset("fireflies"));
    const auto untouched = snapshot().state_hash;
    press(Qt::Key_P);
    auto& sweep = find<SweepWindow>();
    fill_in(sweep, "values_1", "0 to 1 by 0");
    EXPECT_FALSE(find<QPushButton>("start").isEnabled());
    fill_in(sweep, "values_1", "0.5 to 2.5 by 1");
    fill_in(sweep, "repeats", "2");
    fill_in(sweep, "average_last", "0");
    EXPECT_EQ(find<QLabel>("run_count").text(), "6 runs");
    QTest::mouseClick(&find("start", &sweep), Qt::LeftButton);
    wait_until([&] { return job_text(sweep) == "6 runs done."; });
    const Diagram diagram = diagram_of(*sweep.results(), {});
    EXPECT_EQ(diagram.curves.at(2).style, Plot::Style::Theory);
    const Plot::Curve& mean = diagram.curves.at(1);
    const double first = sweep.results()->reading(0, 0).value();
    const double second = sweep.results()->reading(1, 0).value();
    EXPECT_NEAR(mean.points.front().y, (first + second) / 2, 1e-12);
    EXPECT_NEAR(mean.spread.front(), std::abs(first - second) / std::numbers::sqrt2, 1e-12);

    save_as(folder / "s.throng");
    EXPECT_EQ(test::shell("throng-cli sweep s.throng -o -", folder).out, sweep.results()->csv());

    auto& chart = find<SweepChart>();
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.place_of(1).center().toPoint());
    settle();
    EXPECT_EQ(snapshot().start.seed, 2);
    EXPECT_EQ(parameter("coupling"), 0.5);
    EXPECT_EQ(find<ChartView>("coherence").diagram().curves.front().points.back().y, second);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(snapshot().state_hash, untouched);
}

TEST_F(Window, AHeatMapFillsInAndCancelKeepsWhatIsDone) {
    press(Qt::Key_P);
    auto& sweep = find<SweepWindow>();
    EXPECT_EQ(find<QLabel>("run_count").text(), "363 runs");
    fill_in(sweep, "repeats", "500");
    QTest::mouseClick(&find("start", &sweep), Qt::LeftButton);
    wait_until(
        [&] { return job_text(sweep).contains("left") && sweep.results()->rows_done() > 20; });
    QTest::mouseClick(&find<QPushButton>({}, &find("job", &sweep)), Qt::LeftButton);
    wait_until([&] { return job_text(sweep).startsWith("Cancelled"); });
    EXPECT_TRUE(find<QPushButton>("start").isEnabled());

    // The second value across, and the third up.
    const auto run = std::size_t{11 + 2} * 500;
    auto& chart = find<SweepChart>();
    const QRectF strip = chart.place_of(run);
    const Diagram::HeatMap map = diagram_of(*sweep.results(), {}).heat_map.value();
    const double mean = map.cells.at(2 * 11 + 1).value();
    EXPECT_NEAR(
        chart.grab().toImage().pixelColor((strip.center() + QPointF(9, 0)).toPoint()).green(),
        Theme::dark().colour_at(ColourMap::Sequential, mean).green(), 2);
    QTest::keyClick(&chart, Qt::Key_Right);
    QTest::keyClick(&chart, Qt::Key_Right);
    QTest::keyClick(&chart, Qt::Key_Return);
    settle();
    EXPECT_EQ(parameter("separation_weight"), 0.4);
    EXPECT_EQ(snapshot().step, 1800);
}

TEST_F(Window, ASweepsLengthInStepsIsReadAsAFilesIs) {
    launch(test::parse("model = 'vicsek'\nsweep = { vary.noise = [1, 2], steps = 200_000_000 }"));
    trigger("sweep");
    EXPECT_EQ(find<SweepForm>().sweep().steps, 200'000'000);
    fill_in(find<SweepWindow>(), "seconds", "2.5");
    EXPECT_THAT(find<QLabel>("run_count").text().toStdString(),
                HasSubstr("must be a whole number from 0 to 1,000,000,000,000"));
}

TEST_F(Window, TheUsualLimitForSettlingIsInSecondsWhateverTheLengthIsIn) {
    const ExperimentFile file =
        test::parse("model = 'vicsek'\nsweep = { vary.noise = [1, 2], steps = 600 }");
    SweepForm form;
    form.show_sweep(file.script.start.model, file.sweep, 0, Clock(0.25));
    form.allow_longer();
    EXPECT_EQ(form.sweep().until_settled, 16 * 150);
}

TEST_F(Window, TheSweepWindowSaysWhatOfAFileItCannotShow) {
    launch(test::parse(
        "model = 'vicsek'\n[results]\nrevision = 1\nmetrics = []\nrows = []\n"
        "[results.experiment]\nmodel = 'vicsek'\n"
        "sweep = { vary = { noise = [1, 2], count = [10, 20], radius = [1, 2] }, seconds = 1 }"));
    trigger("sweep");
    EXPECT_THAT(job_text(find<SweepWindow>()).toStdString(), HasSubstr("this sweep varies 3"));
}

}  // namespace
}  // namespace throng::ui
