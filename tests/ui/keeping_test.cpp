// Work is kept: on every page, in every sweep, and whatever befalls the run.

#include "common/strings.hpp"
#include "format/reader.hpp"
#include "io/read_file.hpp"
#include "models/registry.hpp"
#include "sweep/figure.hpp"
#include "sweep_window/sweep_window.hpp"
#include "ui/window_fixture.hpp"

#include <gmock/gmock.h>

#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

namespace throng::ui {
namespace {

using testing::HasSubstr;

constexpr const char* task = R"(model = "flock" # the notes' own
parameters.count = 9 # few
student.name = ""
saved.step = 0
[[pages]]
title = "One"
question = "Will they?"
preset = "fish"
paused = true
[[pages]]
title = "Two"
preset = "fireflies"
paused = true
)";

class Keeping : public Window {
protected:
    void open(const std::string& name) {
        window->files().open_file(to_qt((folder / name).string()));
        settle();
    }
    void open_task() {
        test::write_file(folder / "task.throng", task);
        open("task.throng");
    }
    void go(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        press(key, modifiers);
        settle();
    }
    QString offer() const { return find<QPushButton>("go_on_button").text(); }

    void sweep(const QString& values) {
        press(Qt::Key_P);
        auto& form = find<SweepWindow>();
        fill_in(form, "values_1", values);
        fill_in(form, "repeats", "1");
        QTest::mouseClick(&find("start", &form), Qt::LeftButton);
        wait_until([&] { return job_text(form).endsWith("done."); });
    }
};

TEST_F(Keeping, EachPagesRunIsSavedAndComesBack) {
    open_task();
    go(Qt::Key_PageDown);
    go(Qt::Key_PageDown);
    play(10);
    type_value("max_speed", "111");
    play(10);
    const auto on_page_1 = snapshot().state_hash;
    go(Qt::Key_PageDown, Qt::ControlModifier);
    type_value("coupling", "0.4");
    save_as(folder / "mine.throng");
    EXPECT_THAT(read_file(folder / "mine.throng"), HasSubstr("count = 9  # few"));
    EXPECT_THAT(test::shell("throng-cli summary mine.throng --against task.throng", folder).out,
                HasSubstr(" to 0.4; page 1: max_speed 220 to 111\",matches"));

    for (const bool reopened : {false, true}) {
        if (reopened) {
            launch(test::preset("birds"));
            open("mine.throng");
        }
        EXPECT_EQ(document().lesson().page, 2U);
        EXPECT_EQ(parameter("coupling"), 0.4);
        go(Qt::Key_PageUp);
        EXPECT_EQ(snapshot().state_hash, on_page_1);
        go(Qt::Key_PageDown, Qt::ControlModifier);
        EXPECT_EQ(parameter("coupling"), 0.4);
        EXPECT_FALSE(document().modified());
    }
    document().turn_to(0);
    trigger("return_to_work");
    EXPECT_EQ(snapshot().agents, 9);
}

TEST_F(Keeping, AFileFromTheFirstReleaseOpensOnTheStudentsRun) {
    test::write_file(
        folder / "old.throng",
        "page = 1\nevents = [{step = 0, set = {max_speed = 77}}]\n" + std::string(task));
    open("old.throng");
    EXPECT_EQ(offer(), "Let it run");
    go(Qt::Key_PageUp);
    go(Qt::Key_PageDown);
    EXPECT_EQ(parameter("max_speed"), 77);
}

TEST_F(Keeping, SaveAsksWhereToPutAnswersToAStartingPoint) {
    open_task();
    fill_in(*window, "student_name", "Student 1");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(dialog<QFileDialog>().selectedFiles().value(0).endsWith("/task-student-1.throng"));
    choose_file(folder / "mine.throng");
    wait_until([&] { return !document().modified(); });

    type_value("max_speed", "111");
    press(Qt::Key_S, Qt::ControlModifier);
    wait_until([&] { return !document().modified(); });
    EXPECT_THAT(read_file(folder / "mine.throng"), HasSubstr("max_speed = 111"));
    EXPECT_EQ(read_file(folder / "task.throng"), task);
}

TEST_F(Keeping, AStartingPointOpensAfreshOnceItsAnswersAreSavedElsewhere) {
    open_task();
    type_value("max_speed", "111");
    open("task.throng");
    answer(QMessageBox::Save);
    choose_file(folder / "mine.throng");
    wait_until([&] { return !document().modified(); });
    settle();
    EXPECT_THAT(read_file(folder / "mine.throng"), HasSubstr("max_speed = 111"));
    EXPECT_TRUE(document().path().endsWith("/task.throng"));
    EXPECT_EQ(parameter("max_speed"), 220);
}

TEST_F(Keeping, ASaveOutlivesThePageOrTheExperimentThatItWasOf) {
    ExperimentFile slow = test::preset("murmuration");
    slow.saved = Saved{.step = 300, .revision = slow.model().revision};
    const auto scene = as_inner_experiment(slow);
    int results = 0;
    const auto save = [&](const std::string& name) {
        document().load_page(scene, false);
        document().save(to_qt((folder / name).string()), Document::Overwrite::Always,
                        [&](const Document::Failure& failure) { results += failure ? 0 : 1; });
    };
    save("undone.throng");
    document().undo_stack().undo();
    document().act(0);
    wait_until([&] { return results == 1; });
    EXPECT_EQ(read_experiment(folder / "undone.throng").experiment.script, slow.script);

    save("nowhere/left.throng");
    document().open({test::preset("fish")});
    wait_until([&] { return banner_text().contains("left.throng” was not saved"); });

    save("closed.throng");
    window.reset();
    EXPECT_EQ(read_experiment(folder / "closed.throng").experiment.script, slow.script);
}

TEST_F(Keeping, ARunThatHasDiedSaysSoAndIsStillSaved) {
    const auto doomed = std::make_shared<Model>(*find_model("flock"));
    doomed->start = [](const Start& /*start*/) -> std::unique_ptr<Simulation> {
        throw std::bad_alloc();
    };
    ExperimentFile experiment = test::preset("birds");
    experiment.script.events = {{7, Act{0}}};
    const Script script = experiment.script;
    experiment.script.start.model = doomed;
    document().open({experiment});
    wait_until([&] { return banner_text().contains("not enough memory. You can still save it"); });
    press(Qt::Key_S);
    EXPECT_TRUE(banner_text().contains("not done, because the run has stopped"));
    save_as(folder / "wreck.throng");
    EXPECT_EQ(read_experiment(folder / "wreck.throng").experiment.script, script);
}

TEST_F(Keeping, ASweepsResultsAreSavedWithTheRunThatWasSwept) {
    launch(test::preset("fireflies"));
    save_as(folder / "s.throng");
    sweep("1, 2");
    const std::string rows = find<SweepWindow>().results()->csv();
    save_as(folder / "swept.throng");
    type_value("spread", "1.5");
    save_as(folder / "s2.throng");

    launch(test::preset("birds"));
    open("s2.throng");
    press(Qt::Key_P);
    ASSERT_NE(find<SweepWindow>().results(), nullptr);
    EXPECT_EQ(find<SweepWindow>().results()->csv(), rows);
    EXPECT_EQ(parameter("spread"), 1.5);
    EXPECT_FALSE(document().modified());
}

TEST_F(Keeping, ASweepAfterATraceIsNoFlatLine) {
    launch(test::preset("threshold"));
    press(Qt::Key_T);
    play(30);
    sweep("0.2, 2");
    const SweepResults& results = *find<SweepWindow>().results();
    EXPECT_LT(results.reading(0, 0), 0.1);
    EXPECT_GT(results.reading(1, 0), 0.9);
    EXPECT_EQ(diagram_of(results, {}).curves.back().style, Plot::Style::Theory);
}

TEST_F(Keeping, AFirstStartAreaTakesOverTheWalkersOrSaysWhyNot) {
    launch(
        test::parse("model = 'crowd'\nparameters.count = 120\nscene.walkable = 'POLYGON ((0 0, 30 "
                    "0, 30 20, 0 20))'"));
    const auto draw = [&](FeatureKind kind, double side) {
        document().undo_stack().setIndex(0);
        settle();
        document().edit_scene({.feature = {{kind}, Geometry::rectangle({{}, {side, side}})}});
        settle();
    };
    draw(FeatureKind::Group, 15);
    EXPECT_EQ(snapshot().agents, 120);
    draw(FeatureKind::Group, 4);
    EXPECT_EQ(snapshot().agents, 20);
    EXPECT_TRUE(banner_text().contains("no room for all 120, so it has 20"));
    draw(FeatureKind::Source, 4);
    EXPECT_TRUE(banner_text().contains("without the 120"));
}

}  // namespace
}  // namespace throng::ui
