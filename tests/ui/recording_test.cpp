#include "charts/chart_view.hpp"
#include "files/import_dialog.hpp"
#include "fitting/fit_dialog.hpp"
#include "ui/window_fixture.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace throng::ui {
namespace {

using testing::HasSubstr;

TEST_F(Window, TracksAreAskedForTheirRateAndThenPlayRewindAndSave) {
    drop(test::source_path("tests/fuzz/samples/import/tracks/sleap.csv"));
    auto& preview = dialog<ImportDialog>();
    wait_until([&] { return find<QLabel>("findings", &preview).text().contains("frame rate"); });
    EXPECT_FALSE(find("import_now", &preview).isEnabled());
    fill_in(preview, "choice_frame_rate", "25");
    accept_import();
    wait_until([&] { return snapshot().step == 4 && !document().playing(); });
    document().seek(2);
    settle();
    EXPECT_EQ(snapshot().agents, 1);
    document().seek(1);
    document().select(1);
    settle();
    EXPECT_THAT(snapshot().panes[0].why.value().summary, HasSubstr("track_1"));
    EXPECT_NEAR(find<ChartView>("mean_speed").diagram().curves.at(0).points.front().y,
                25 * std::hypot(2.25, 1.5), 1e-6);
    save_as(folder / "a.throng");
    EXPECT_EQ(read_experiment(folder / "a.throng").experiment.model(), document().model());
}

TEST_F(Window, APlanThatIsDroppedOnARecordingCanBeLaidUnderIt) {
    launch(test::preset("mystery"));
    test::write_file(folder / "tank.wkt", "POLYGON ((0 0, 900 0, 900 600, 0 600, 0 0))");
    drop(folder / "tank.wkt");
    auto& preview = dialog<ImportDialog>();
    wait_until([&] { return find("import_into", &preview).isVisible(); });
    QTest::mouseClick(&find("import_into", &preview), Qt::LeftButton);
    settle();
    EXPECT_EQ(snapshot().scene->all(FeatureKind::Room).size(), 1);
    EXPECT_EQ(snapshot().agents, 40);
}

TEST_F(Window, AModelIsSetBesideARecordingFittedAndStartedFromAFrame) {
    launch(test::preset("vicsek", {"count=30", "noise=0.2"}));
    trigger("fit_model");
    wait_until([&] { return banner_text().contains("needs a recording"); });
    ASSERT_EQ(test::shell("throng-cli run vicsek --set count=30 --set noise=2 --seed 70 --seconds "
                          "8 --trajectories t.csv; throng-cli import t.csv -o t.throng",
                          folder)
                  .status,
              0);
    trigger("compare_recording");
    choose_file(folder / "t.throng");
    wait_until([&] { return snapshot().panes.size() == 2; });

    trigger("fit_model");
    auto& form = dialog<FitDialog>();
    QTest::mouseClick(&find("start", &form), Qt::LeftButton);
    auto& table = find<QTableWidget>("fitted_parameters", &form);
    wait_until([&] { return table.rowCount() == 1; });
    const double best = table.item(0, 1)->text().toDouble();
    EXPECT_NEAR(best, 2, 0.3);
    QTest::mouseClick(&find("use", &form), Qt::LeftButton);
    settle();
    EXPECT_NEAR(parameter("noise"), best, 1e-3);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(parameter("noise"), 0.2);

    document().seek(120);
    settle();
    trigger("start_from_frame");
    wait_until([&] { return snapshot().step == 0; });
    const auto place_in = [&](RunId run) {
        return std::get<Glyphs>(snapshot().panes[run].frame.layers.back().content)
            .items.at(7)
            .position.point();
    };
    EXPECT_LT(length(place_in(0) - place_in(1)), 1e-5);
}

TEST_F(Window, ADragFromTheInspectedTrackPansAndMovesNothing) {
    launch(test::preset("mystery"));
    document().select(0);
    settle();
    const Vec2 place = snapshot().why().value().position;
    const Projection before = viewport().projection();
    move_mouse(viewport(), pixel_of(place));
    drag_in_view(place, place + Vec2{60 / before.scale, 0});
    EXPECT_LT(viewport().projection().centre.x, before.centre.x);
    EXPECT_EQ(snapshot().why().value().position, place);
}

TEST_F(Window, RulesThatCannotTakeAFramesHeadingsSaySo) {
    launch(test::preset("mystery"));
    save_as(folder / "t.throng");
    launch(test::parse(test::rules_file("next position = position + dt * random_direction()")));
    trigger("compare_recording");
    choose_file(folder / "t.throng");
    wait_until([&] { return snapshot().panes.size() == 2; });
    trigger("start_from_frame");
    wait_until([&] { return banner_text().contains("Only their places are taken"); });
    settle();
    EXPECT_EQ(snapshot().agents, 40);
}

}  // namespace
}  // namespace throng::ui
