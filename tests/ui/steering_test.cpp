#include "text/numbers.hpp"
#include "ui/window_fixture.hpp"

#include <QClipboard>
#include <QLineEdit>
#include <QToolButton>

namespace throng::ui {
namespace {

using testing::HasSubstr;

TEST_F(Window, AVehicleIsBuiltByHandSavedReplayedAndUndone) {
    launch(test::preset("wanderers"));
    const auto untouched = snapshot().state_hash;
    const auto behaviours = [&] { return std::get<Parts>(snapshot().selected_fields.back()); };
    QTest::mouseDClick(&viewport(), Qt::LeftButton, {}, pixel_of({900, 900}));
    settle();
    ASSERT_EQ(snapshot().grips.size(), 1);

    drag_in_view(snapshot().grips.front().position, {200, 200});
    EXPECT_LT(length(snapshot().grips.front().position - Vec2{200, 200}), 5);
    type_value("weight", "2.5");
    EXPECT_EQ(behaviours().front().fields.front(), FieldValue(2.5));
    choose("target", "twitchy");
    EXPECT_EQ(behaviours().front().fields[1], FieldValue(2.0));
    choose("target", "The pointer");
    viewport().setFocus();
    move_mouse(viewport(), pixel_of({900, 100}));
    play(20);
    EXPECT_LT(std::get<Vec2>(snapshot().selected_fields[1]).y, -100);

    trigger("add_follow_path");
    ASSERT_EQ(snapshot().grips.size(), 5);
    drag_in_view(snapshot().grips[2].position, {60, 1000});
    type_value("points", "6");
    type_value("point", "6");
    type_value("path_x", "77");
    EXPECT_EQ(snapshot().grips.at(5).position.x, 77);
    QTest::mouseClick(&find<QToolButton>("remove_group"), Qt::LeftButton);
    settle();
    ASSERT_EQ(behaviours().size(), 1);
    QTest::keyClicks(&find<QLineEdit>("name"), "calm\r");
    wait_until([&] { return banner_text().contains("already has that name"); });
    find<QLineEdit>("name").selectAll();
    QTest::keyClicks(&find<QLineEdit>("name"), "<b>\"bus\"\r");
    viewport().setFocus();
    play(10);
    EXPECT_EQ(snapshot().frame().labels.back().text, "<b>\"bus\"");

    save_as(folder / "built.throng");
    EXPECT_THAT(test::shell("throng-cli run built.throng", folder).out,
                HasSubstr(hexadecimal(snapshot().state_hash.value())));
    document().undo_stack().setIndex(0);
    settle();
    EXPECT_EQ(snapshot().state_hash, untouched);
}

TEST_F(Window, ParametersAreCopiedAsTheyHaveBeenTuned) {
    type_value("max_speed", "300");
    trigger("copy_per_second");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                HasSubstr("\"max_speed\": 300.0,"));
    trigger("copy_per_frame");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("\"max_speed\": 5.0,"));
}

}  // namespace
}  // namespace throng::ui
