#include "geometry/wkt.hpp"
#include "io/read_file.hpp"
#include "text/numbers.hpp"
#include "ui/window_fixture.hpp"

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QTest>

namespace throng::ui {
namespace {

using testing::HasSubstr;

class Sketching : public Window {
protected:
    const Geometry& geometry(FeatureKind kind, std::size_t index = 0) const {
        const auto features = snapshot().scene->all(kind);
        if (index >= features.size()) throw std::runtime_error("it was not drawn");
        return features[index].geometry;
    }

    void click_at(Vec2 place) {
        move_mouse(viewport(), pixel_of(place));
        QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixel_of(place));
        settle();
    }
};

TEST_F(Sketching, ARoomIsDrawnEmptiedSavedAndUndone) {
    launch(test::preset("empty-floor"));
    press(Qt::Key_M);
    drag_in_view({2, 2}, {16, 12});
    EXPECT_EQ(geometry(FeatureKind::Room), Geometry::rectangle({{2, 2}, {16, 12}}));
    EXPECT_EQ(snapshot().agents, 40);

    play(20);
    press(Qt::Key_W);
    for (const Vec2 corner : {Vec2{10, 2.1}, {10, 8}, {13, 8}}) click_at(corner);
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(geometry(FeatureKind::Obstacle), Geometry::line({{10, 2}, {10, 8}, {13, 8}}));
    press(Qt::Key_X);
    drag_in_view({16, 3}, {16, 5});
    trigger("run_to_end");
    EXPECT_EQ(snapshot().agents, 0);

    save_as(folder / "room.throng");
    EXPECT_THAT(test::shell("throng-cli run room.throng", folder).out,
                HasSubstr(hexadecimal(snapshot().state_hash.value())));
    document().undo_stack().setIndex(0);
    settle();
    EXPECT_TRUE(snapshot().scene->features().empty());
}

TEST_F(Sketching, AShapeIsMovedReshapedRefusedAndErased) {
    launch(test::preset("empty-floor"));
    trigger("draw_obstacle");
    QTest::keyClicks(&find<QLineEdit>("shape"), "POLYGON ((4 4, 10 4, 10 8, 4 8))\r");
    settle();
    trigger("select");
    drag_in_view({6, 6}, {8, 7});
    EXPECT_EQ(geometry(FeatureKind::Obstacle), Geometry::rectangle({{6, 5}, {12, 9}}));
    drag_in_view({9, 9}, {9, 12});
    EXPECT_EQ(geometry(FeatureKind::Obstacle).area(), 24 + 9);

    drag_in_view({9, 12}, {9, 1});
    EXPECT_THAT(banner_text().toStdString(), HasSubstr("crosses itself at"));
    EXPECT_EQ(document().undo_stack().count(), 3);

    QTest::mouseDClick(&viewport(), Qt::LeftButton, {}, pixel_of({9, 12}));
    settle();
    EXPECT_EQ(geometry(FeatureKind::Obstacle).area(), 24);
    viewport().setFocus();
    press(Qt::Key_Delete);
    settle();
    EXPECT_TRUE(snapshot().scene->features().empty());
}

TEST_F(Sketching, ARefusedOutlineCanBePutRight) {
    launch(test::preset("empty-floor"));
    press(Qt::Key_O);
    for (const Vec2 corner : {Vec2{4, 2}, {10, 8}, {10, 2}, {4, 8}}) click_at(corner);
    press(Qt::Key_Return);
    settle();
    EXPECT_THAT(banner_text().toStdString(), HasSubstr("crosses itself at (7, 5)"));
    EXPECT_LT(find("banner").height(), viewport().height() / 4);
    press(Qt::Key_Backspace);
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(geometry(FeatureKind::Obstacle).area(), 18);
}

TEST_F(Sketching, AShapeIsSizedCopiedAndRepeated) {
    launch(test::preset("empty-floor"));
    press(Qt::Key_O);
    drag_in_view({2, 2}, {4, 4});
    fill_in(*window, "wide", "0.5");
    settle();
    EXPECT_EQ(geometry(FeatureKind::Obstacle).bounds().size(), (Vec2{0.5, 2}));
    fill_in(*window, "wide", "-1");
    EXPECT_THAT(banner_text().toStdString(), HasSubstr("Width must be a number"));

    trigger("copy_shape");
    trigger("paste_shape");
    EXPECT_EQ(geometry(FeatureKind::Obstacle, 1), Geometry::rectangle({{3.5, 2}, {4, 4}}));
    find<QAction>("repeat_shape").trigger();
    auto& form = dialog<QDialog>();
    find<QSpinBox>("rows", &form).setValue(2);
    find<QDoubleSpinBox>("across", &form).setValue(1.1);
    form.accept();
    settle();
    EXPECT_EQ(geometry(FeatureKind::Obstacle, 8), Geometry::rectangle({{6.8, 6}, {7.3, 8}}));
    document().undo_stack().undo();
    settle();
    EXPECT_EQ(snapshot().scene->features().size(), 2);
}

TEST_F(Sketching, AnExitIsNamedAndShutInOneOfTwoRuns) {
    ExperimentFile hall = test::preset("hall", {"count=20"});
    hall.variants.clear();
    launch(hall);
    document().add_run();
    settle();
    auto& chooser = find<QComboBox>("feature");
    Q_EMIT chooser.activated(chooser.findText("Exit 0: West"));
    fill_in(*window, "exit_name", "Fire door");
    QTest::keyClick(&find("exit_name"), Qt::Key_Return);
    settle();
    control<QCheckBox>("shut").click();
    settle();
    trigger("restart");
    trigger("run_to_end");
    save_as(folder / "two.throng");
    const std::string text =
        test::shell(
            "throng-cli run two.throng --run B --departures - | tail -n +2 | cut -d, -f4 | sort "
            "-u; throng-cli run two.throng --departures - | tail -n +2 | cut -d, -f4 | sort -u",
            folder)
            .out;
    EXPECT_EQ(text, "East\nEast\nWest\n");
    EXPECT_THAT(read_file(folder / "two.throng"), HasSubstr("name = \"Fire door\", shut = true"));
}

TEST_F(Sketching, AStartAreaIsTunedAndTheLayoutsSlidersThenRest) {
    launch(test::preset("orca-door"));
    EXPECT_TRUE(find("door_width").isEnabled());
    click_at({-5, 0});
    type_value("walkers", "30");
    EXPECT_EQ(snapshot().agents, 30);
    EXPECT_FALSE(find("door_width").isEnabled());
    choose("destination", "A point");
    type_value("goal_x", "3");
    EXPECT_EQ(snapshot().scene->all(FeatureKind::Group).front().traffic.goal.value().x, 3);
    type_value("walkers", "5000");
    EXPECT_THAT(banner_text().toStdString(), HasSubstr("fit in start area 0"));
    EXPECT_EQ(snapshot().agents, 30);
}

TEST_F(Sketching, APlanOnAMapGridIsDroppedShownAndExported) {
    const Vec2 corner{691'234, 5'642'109};
    Geometry hall = Geometry::rectangle({corner, corner + Vec2{40, 20}});
    hall.rings.push_back(
        Geometry::rectangle({corner + Vec2{10, 5}, corner + Vec2{20, 15}}).rings.front());
    test::write_file(folder / "hall.wkt", to_wkt(hall));
    drop(folder / "hall.wkt");
    accept_import();
    wait_until([&] { return snapshot().agents == 60 && document().title() == "hall"; });
    document().set_playing(false);
    settle();
    const QColor ground = Theme::dark().canvas;
    EXPECT_EQ(picture().pixelColor(pixel_of(corner + Vec2{15, 10})), ground);
    EXPECT_NE(picture().pixelColor(pixel_of(corner + Vec2{30, 10})), ground);

    find<QAction>("export_plan").trigger();
    choose_file(folder / "out.wkt");
    wait_until([&] { return std::filesystem::exists(folder / "out.wkt"); });
    EXPECT_EQ(parse_wkt(read_file(folder / "out.wkt")).at(0), with_inside_on_left(hall));
}

TEST_F(Sketching, APenDrawsNothingUntilTheSceneHasOpened) {
    document().open({test::preset("empty-floor")});
    SceneTool tool(document());
    tool.choose(&pens.front());
    ASSERT_EQ(snapshot().scene, nullptr);
    EXPECT_FALSE(tool.press({}));
    wait_until([&] { return snapshot().scene != nullptr; });
    EXPECT_TRUE(tool.press({}));
}

}  // namespace
}  // namespace throng::ui
