#include "text/numbers.hpp"
#include "ui/window_fixture.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>
#include <QTreeView>

namespace throng::ui {
namespace {

using testing::HasSubstr;

TEST_F(Window, ARunEditedLiveReplaysToTheSameHashOnTheCommandLine) {
    press(Qt::Key_Space);
    drag_slider("cohesion_weight", 0.5);
    choose("boundary", "Torus");
    press(Qt::Key_S);
    QTest::mouseClick(&find("more"), Qt::LeftButton);
    type_value("pointer_weight", "0.7");
    for (int x = 100; x < 300; x += 20) {
        move_mouse(viewport(), {x, 120});
        QTest::qWait(20);
    }
    drag_slider("max_speed", 0.8);
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Space);
    settle();
    play(10);
    save_as(folder / "live.throng");

    EXPECT_NEAR(parameter("cohesion_weight"), 2, 0.05);
    EXPECT_EQ(parameter("boundary"), 2);
    EXPECT_EQ(parameter("max_speed"), 220);
    EXPECT_GT(snapshot().pointer_moves, 1);
    const test::Outcome replay =
        test::shell("throng-cli run live.throng --simd scalar --json", folder);
    EXPECT_EQ(replay.err, "");
    EXPECT_THAT(replay.out, HasSubstr(hexadecimal(snapshot().state_hash.value())));
    EXPECT_NE(snapshot().state_hash,
              test::hash_after(test::preset("birds").script, snapshot().step));
}

TEST_F(Window, OneDragIsOneUndoAndTheRunGoesOn) {
    drag_slider("separation_weight", 1);
    EXPECT_EQ(parameter("separation_weight"), 4);
    play(5);
    const Step step = snapshot().step;

    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(snapshot().step, step);
    EXPECT_EQ(control<QLineEdit>("separation_weight").text(), "1.5");
    EXPECT_FALSE(document().undo_stack().canUndo());

    press(Qt::Key_Y, Qt::ControlModifier);
    settle();
    EXPECT_EQ(parameter("separation_weight"), 4);
}

TEST_F(Window, UndoingAScatterBringsBackTheSamePicture) {
    play(40);
    const Snapshot before = snapshot();
    const QImage picture_before = picture();
    press(Qt::Key_S);
    settle();
    EXPECT_NE(picture(), picture_before);
    play(10);

    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(snapshot().step, before.step);
    EXPECT_EQ(snapshot().state_hash, before.state_hash);
    EXPECT_EQ(picture(), picture_before);
    EXPECT_EQ(*snapshot().plot, *before.plot);
}

TEST_F(Window, RestartKeepsTheTuningAndReplayPlaysItAgain) {
    play(10);
    type_value("max_speed", "100");
    play(10);
    save_as(folder / "tuned.throng");
    const Script tuned = read_experiment(folder / "tuned.throng").experiment.script;

    press(Qt::Key_R, Qt::ShiftModifier);
    wait_until([&] { return parameter("max_speed") == 220; });
    wait_until([&] { return parameter("max_speed") == 100; });
    press(Qt::Key_Space);
    settle();
    EXPECT_EQ(snapshot().state_hash, test::hash_after(tuned, snapshot().step));

    press(Qt::Key_R);
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(snapshot().state_hash,
              test::hash_after(test::preset("birds", {"max_speed=100"}).script, 1));
}

TEST_F(Window, ANewSeedOrCountRestartsAndCanBeUndone) {
    play(5);
    const auto before = snapshot().state_hash;
    type_value("count", "7");
    EXPECT_EQ(snapshot().agents, 7);
    EXPECT_EQ(snapshot().step, 0);
    auto& seed = find<QLineEdit>("seed");
    QTest::keyClicks(&seed, "2");
    QTest::keyClick(&seed, Qt::Key_Return);
    settle();
    EXPECT_EQ(snapshot().start.seed, 12);

    document().undo_stack().setIndex(0);
    settle();
    EXPECT_EQ(snapshot().state_hash, before);
    EXPECT_EQ(seed.text(), "1");
    EXPECT_EQ(control<QLineEdit>("count").text(), "60");
}

TEST_F(Window, AFieldRefusesWhatAFileWouldAndSaysWhy) {
    for (const auto& [text, reason] : {std::pair{"nan", "0 to 1,000,000"},
                                       {"-1", "0 to 1,000,000"},
                                       {"1e400", "a number"},
                                       {"1,5", "decimal comma"}}) {
        type_value("max_speed", text);
        const auto labels = find("max_speed").findChildren<QLabel*>();
        EXPECT_TRUE(std::ranges::any_of(labels, [wanted = reason](const QLabel* label) {
            return label->isVisible() && label->text().contains(wanted);
        })) << text;
        EXPECT_EQ(parameter("max_speed"), 220);
    }
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, ASliderGoesBackWhenItsValueIsRefused) {
    launch(test::parse(R"(
        model = "kuramoto"
        parameters = { topology = "graph", count = 20 }
        network.edges = [[0, 19]])"));
    auto& slider = control<QSlider>("count");
    const int stop = slider.value();
    slider.triggerAction(QSlider::SliderToMinimum);
    wait_until([&] { return banner_text().contains("each needs an oscillator"); });
    settle();
    EXPECT_EQ(parameter("count"), 20);
    EXPECT_EQ(slider.value(), stop);
}

TEST_F(Window, AValueBeyondTheSliderIsShownAndSavedUnchanged) {
    launch(test::preset("birds", {"cohesion_weight=12.345"}));
    EXPECT_EQ(control<QLineEdit>("cohesion_weight").text(), "12.345");
    save_as(folder / "a.throng");
    EXPECT_EQ(read_experiment(folder / "a.throng").experiment.script,
              test::preset("birds", {"cohesion_weight=12.345"}).script);

    QTest::mouseClick(&control<QToolButton>("cohesion_weight"), Qt::LeftButton);
    settle();
    EXPECT_EQ(parameter("cohesion_weight"), 0.8);
}

TEST_F(Window, EightControlsShowBeforeMoreAndAllHaveNames) {
    const auto showing = [&] {
        return std::ranges::count_if(document().model().parameters, [&](const Setting& setting) {
            return find(QString::fromStdString(setting.key)).isVisible();
        });
    };
    EXPECT_EQ(showing(), 8);
    QTest::mouseClick(&find("more"), Qt::LeftButton);
    EXPECT_EQ(showing(), document().model().parameters.size());
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        const bool is_control = widget->inherits("QSlider") || widget->inherits("QLineEdit") ||
                                widget->inherits("QComboBox");
        EXPECT_TRUE(!is_control || !widget->accessibleName().isEmpty())
            << widget->parent()->objectName().toStdString();
    }
}

TEST_F(Window, AStepOfMinutesLeavesItResponsiveSaysWhyAndCanBeCancelled) {
    launch(test::preset("birds", {"count=1000000", "width=200", "height=200"}));
    const auto before = snapshot().state_hash;
    press(Qt::Key_Space);
    wait_until([&] { return banner_text().contains("so crowded"); });

    type_value("cohesion_weight", "2");
    EXPECT_EQ(parameter("cohesion_weight"), 2);
    wait_until([&] { return banner_text().contains("so crowded"); });
    QTest::mouseClick(&control<QPushButton>("banner"), Qt::LeftButton);
    settle();
    EXPECT_FALSE(document().playing());
    EXPECT_EQ(snapshot().step, 0);
    EXPECT_EQ(snapshot().state_hash, before);
}

TEST_F(Window, ResetGoesBackToTheValueThatTheExperimentOpenedWith) {
    launch(test::preset("fish"));

    type_value("cohesion_weight", "3");
    trigger("restart");
    QTest::mouseClick(&control<QToolButton>("cohesion_weight"), Qt::LeftButton);
    settle();
    EXPECT_EQ(parameter("cohesion_weight"), 1.2);
}

TEST_F(Window, TheTimelinesKeysMoveByAStepWhereThatIsLongerThanASecond) {
    launch(test::preset("mystery", {"time_step=3"}));
    document().seek(2);
    settle();
    QTest::keyClick(&find("timeline"), Qt::Key_Left);
    settle();
    EXPECT_EQ(snapshot().step, 1);
}

TEST_F(Window, EveryPresetOpensFromTheBrowserAndPlays) {
    auto& browser = find<QTreeView>("presets");
    QModelIndex row = browser.model()->index(0, 0);
    std::vector<Preset> listed(all_presets().begin(), all_presets().end());
    std::ranges::stable_partition(listed,
                                  [](const Preset& each) { return each.shelf == lessons_shelf; });
    for (const Preset& preset : listed) {
        do {
            row = browser.indexBelow(row);
        } while (!row.parent().isValid());
        browser.scrollTo(row);
        QTest::mouseClick(browser.viewport(), Qt::LeftButton, {}, browser.visualRect(row).center());
        // A scene may start with nobody in it, and the blank page stays so.
        const bool is_blank = preset.name == "empty-floor";
        wait_until([&] { return snapshot().step > 0 && (snapshot().agents > 0 || is_blank); });
        // Some change too slowly for one step to show.
        document().seek(std::max<Step>(snapshot().step, 20));
        settle();
        const QImage later = picture();
        EXPECT_EQ(snapshot().state_hash, test::hash_after(preset.load().script, snapshot().step))
            << preset.name;
        EXPECT_EQ(banner_text(), "");
        trigger("restart");
        EXPECT_EQ(picture() == later, is_blank) << preset.name;
        document().undo_stack().setClean();
    }
}

}  // namespace
}  // namespace throng::ui
