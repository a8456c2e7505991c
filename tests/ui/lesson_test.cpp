#include "common/strings.hpp"
#include "format/reader.hpp"
#include "format/writer.hpp"
#include "help/manual_window.hpp"
#include "lesson/lesson_editor.hpp"
#include "ui/window_fixture.hpp"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QTextBrowser>

namespace throng::ui {
namespace {

class Teaching : public Window {
protected:
    QString prose() const { return control<QTextBrowser>("lesson").toPlainText(); }
    QString offer() const { return find<QPushButton>("go_on_button").text(); }

    void go_on() {
        press(Qt::Key_PageDown);
        settle();
    }

    void turn_pages(int count) {
        for (int page = 0; page < count; ++page) press(Qt::Key_PageDown, Qt::ControlModifier);
        settle();
    }

    int theory_curves() const {
        int count = 0;
        for (const Plot::Panel& panel : snapshot().plot->panels)
            count += static_cast<int>(
                std::ranges::count(panel.curves, Plot::Style::Theory, &Plot::Curve::style));
        return count;
    }
};

TEST_F(Teaching, OneKeyPlaysEveryLessonToItsEnd) {
    for (const Preset& preset : all_presets()) {
        if (preset.shelf != lessons_shelf) continue;
        const ExperimentFile lesson = preset.load();
        launch(lesson);
        for (const Page& page : lesson.lesson.pages) {
            SCOPED_TRACE(page.title);
            go_on();
            EXPECT_EQ(find<QLabel>("lesson_title").text(), to_qt(page.title));
            EXPECT_FALSE(prose().contains("Watch\n"));
            ASSERT_EQ(offer(), "Set the scene");
            go_on();
            EXPECT_EQ(snapshot().start, page.experiment->script.start);
            EXPECT_TRUE(find("key_controls").isVisible());
            if (offer().startsWith("Try") || offer() == "Let it run") go_on();
            EXPECT_TRUE(document().playing() || page.experiment->model().has_end);
            const auto* const cue = std::get_if<Cue>(&page.control);
            EXPECT_TRUE(cue == nullptr || !cue->value ||
                        snapshot().parameters[cue->parameter] == cue->value);
            EXPECT_FALSE(prose().contains("Why\n"));
            EXPECT_FALSE(find("doctor").isVisible());
            go_on();
            EXPECT_TRUE(prose().contains("Why\n"));
            EXPECT_EQ(banner_text(), "");
        }
        EXPECT_EQ(offer(), "The end");
    }
}

TEST_F(Teaching, ThePagesControlIsMarkedAndHasTheKeyboard) {
    launch(test::preset("lesson-flock"));
    turn_pages(9);
    go_on();
    const QWidget& margin = find("margin", &find("parameters_dock"));
    EXPECT_TRUE(margin.isVisible()) << "though it is usually behind More";
    EXPECT_EQ(margin.property("role"), "cue");
    EXPECT_FALSE(document().modified());
    press(Qt::Key_Left);
    settle();
    EXPECT_LT(parameter("margin"), 80);
    press(Qt::Key_PageUp);
    EXPECT_EQ(offer(), "Set the scene");
    press(Qt::Key_PageUp);
    EXPECT_EQ(document().lesson().page, 8U);
}

TEST_F(Teaching, APageSwitchesModelAndUndoBringsBackTheWork) {
    launch(test::parse("model = 'flock'\n[[pages]]\npreset = 'four-dogs'\npaused = true"));
    drag_slider("cohesion_weight", 0.5);
    play(20);
    const auto hash = snapshot().state_hash;
    go_on();
    EXPECT_EQ(document().model().key, "pursuit");
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(snapshot().state_hash, hash);
    EXPECT_TRUE(document().modified());
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(parameter("cohesion_weight"), 0.8);
}

TEST_F(Teaching, ATeacherWritesALessonInTheWindow) {
    play(30);
    const auto hash = snapshot().state_hash;
    press(Qt::Key_K, Qt::ControlModifier);
    settle();
    trigger("edit_lesson");
    auto& editor = dialog<LessonEditor>();
    fill_in(editor, "title", "<b>One");
    QTest::keyClicks(&find<QPlainTextEdit>("question", &editor), "What next?");
    QTest::keyClick(&find<QComboBox>("control", &editor), Qt::Key_Down);
    fill_in(editor, "try", "-1");
    editor.accept();
    EXPECT_TRUE(editor.isVisible()) << "a weight cannot be negative";
    fill_in(editor, "try", "3");
    find<QPushButton>("add", &editor).click();
    find<QPushButton>("up", &editor).click();
    find<QListWidget>("pages", &editor).setCurrentRow(0);
    find<QPlainTextEdit>("notes", &editor).setPlainText("Mine");
    editor.accept();
    save_as(folder / "class.throng");

    const ExperimentFile saved = read_experiment(folder / "class.throng").experiment;
    EXPECT_EQ(saved.notes, "Mine");
    ASSERT_EQ(saved.lesson.pages.size(), 2U);
    const Page& page = saved.lesson.pages[1];
    EXPECT_EQ(page.title, "<b>One");
    EXPECT_EQ(page.question, "What next?");
    EXPECT_EQ(std::get<Cue>(page.control), (Cue{0, 3}));
    launch(saved);
    press(Qt::Key_N);
    turn_pages(2);
    go_on();
    EXPECT_EQ(snapshot().state_hash, hash);
}

TEST_F(Teaching, APresetOfAnotherModelCanJoinALesson) {
    Q_EMIT find<QMenu>("preset_pages").aboutToShow();
    trigger("page_door");
    EXPECT_EQ(document().model().key, "pedestrians");
    EXPECT_EQ(document().title(), "Birds");
    EXPECT_EQ(document().lesson().pages.at(0).title, "Door");
    EXPECT_TRUE(document().modified());
}

TEST_F(Teaching, HomeworkGoesOutHiddenAndComesBackSigned) {
    launch(test::preset("fireflies"));
    play(20);
    type_value("coupling", "0.3");
    trigger("hide_answers");
    trigger("save_start");
    choose_file(folder / "task.throng");
    wait_until([&] { return banner_text().contains("step 0"); });
    window->document().undo_stack().setClean();
    window->files().open_file(to_qt((folder / "task.throng").string()));
    settle();
    EXPECT_EQ(snapshot().step, 0);
    EXPECT_FALSE(document().playing());
    EXPECT_EQ(parameter("coupling"), 0.3);

    document().seek(600);
    settle();
    EXPECT_EQ(theory_curves(), 0);
    EXPECT_TRUE(snapshot().landmarks.empty());
    EXPECT_FALSE(find("doctor").isVisible());
    press(Qt::Key_R, Qt::ControlModifier);
    answer(QMessageBox::Cancel);
    settle();
    EXPECT_EQ(theory_curves(), 0);
    EXPECT_FALSE(document().modified());
    press(Qt::Key_R, Qt::ControlModifier);
    answer(QMessageBox::Yes);
    wait_until([&] { return theory_curves() > 0; });
    settle();
    EXPECT_GT(theory_curves(), 0);
    EXPECT_EQ(find<QLabel>("diagnosis").text(), "Doctor: Below the threshold");
    EXPECT_TRUE(document().modified());

    fill_in(*window, "student_name", "Student 1");
    QTest::keyClicks(&find<QPlainTextEdit>("answers"), "It stays low.");
    EXPECT_TRUE(document().modified());
    save_as(folder / "mine.throng");
    EXPECT_FALSE(document().modified());
    const ExperimentFile mine = read_experiment(folder / "mine.throng").experiment;
    EXPECT_EQ(mine.lesson.student, (Student{"Student 1", "It stays low."}));
    EXPECT_EQ(mine.notes, test::preset("fireflies").notes);
    EXPECT_TRUE(mine.lesson.hide_answers);
    EXPECT_TRUE(mine.lesson.revealed);
}

TEST_F(Teaching, NextFileGoesInNaturalOrderAndPastABrokenOne) {
    for (const char* name : {"s1", "s10", "s9"})
        test::write_file(folder / (name + std::string(".throng")), "model = 'flock'");
    test::write_file(folder / "s2.throng", "model = ");
    window->files().open_file(to_qt((folder / "s1.throng").string()));
    const auto open_after = [&](Qt::Key key) {
        press(key, Qt::AltModifier);
        settle();
        return window->files().stem();
    };
    EXPECT_EQ(open_after(Qt::Key_Right), "s9");
    EXPECT_TRUE(banner_text().contains("s2.throng:1"));
    EXPECT_EQ(open_after(Qt::Key_Right), "s10");
    EXPECT_EQ(open_after(Qt::Key_Right), "s10");
    EXPECT_EQ(open_after(Qt::Key_Left), "s9");
}

TEST_F(Teaching, AnyBoidCanBeClickedFollowedAndMoved) {
    press(Qt::Key_I, Qt::ShiftModifier);
    settle();
    EXPECT_EQ(snapshot().selected, 59U);
    const Vec2 place = snapshot().why().value_or(Explanation()).position;
    press(Qt::Key_I);
    settle();
    EXPECT_EQ(snapshot().selected, 0U);
    QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixel_of(place));
    settle();
    EXPECT_EQ(snapshot().selected, 59U);
    EXPECT_TRUE(find("why").isVisible());
    EXPECT_TRUE(find("why").accessibleDescription().contains("Cohesion × 0.8"));
    EXPECT_FALSE(document().modified());

    drag_in_view(place, {500, 300});
    EXPECT_LT(length(snapshot().why().value_or(Explanation()).position - Vec2{500, 300}), 3);
    EXPECT_EQ(snapshot().plot->events.size(), 1U);
    const double scale = viewport().projection().scale;
    press(Qt::Key_Z);
    play(20);
    EXPECT_GT(viewport().projection().scale, 1.5 * scale);
    EXPECT_EQ(viewport().projection().centre, snapshot().why().value_or(Explanation()).position);
}

TEST_F(Teaching, TheDoctorsFixIsOneUndoAndItCanBeMuted) {
    launch(test::preset("one-radius"));
    document().seek(1200);
    settle();
    EXPECT_EQ(find<QLabel>("diagnosis").text(), "Doctor: A slow gas");
    press(Qt::Key_D);
    settle();
    EXPECT_LT(parameter("separation_radius"), 45);
    EXPECT_EQ(find<QLabel>("diagnosis").text(), "Doctor: nothing amiss");
    press(Qt::Key_Z, Qt::ControlModifier);
    document().seek(2400);
    settle();
    EXPECT_EQ(snapshot().parameters, snapshot().start.parameters);
    find<QPushButton>("mute").click();
    EXPECT_EQ(find<QLabel>("diagnosis").text(), "Doctor: muted");
    save_as(folder / "meant.throng");
    EXPECT_EQ(read_experiment(folder / "meant.throng").experiment.view.muted.size(), 1U);
}

TEST_F(Teaching, PresentingShowsLittleInLargeTypeAndNoDialog) {
    const int line = control<QTextBrowser>("lesson").fontMetrics().height();
    press(Qt::Key_F11);
    settle();
    for (const char* name : {"presets", "parameters_dock", "toolbar", "timeline"})
        EXPECT_FALSE(find(name).isVisible()) << name;
    EXPECT_GT(control<QTextBrowser>("lesson").fontMetrics().height(), 1.3 * line);
    EXPECT_EQ(find("key_controls").findChildren<QSlider*>().size(), 3);
    EXPECT_TRUE(find("polarisation").isVisible());
    press(Qt::Key_Greater);
    settle();
    EXPECT_EQ(snapshot().step, 1) << "the hidden menus' keys still work";

    window->files().open_file("missing.throng");
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_TRUE(banner_text().contains("missing.throng"));
    press(Qt::Key_Escape);
    settle();
    EXPECT_TRUE(find("presets").isVisible());
    EXPECT_TRUE(window->menuBar()->isVisible());
    for (const QAbstractScrollArea* area :
         {&control<QAbstractScrollArea>("lesson"), &find<QAbstractScrollArea>("polarisation")}) {
        EXPECT_EQ(area->fontMetrics().height(), line);
        EXPECT_EQ(area->viewport()->fontMetrics().height(), line) << "what it paints with";
    }
}

TEST_F(Teaching, HelpHasTheManualAndTheKeys) {
    press(Qt::Key_F1);
    auto& manual = find<ManualWindow>();
    auto& page = find<QTextBrowser>({}, &manual);
    EXPECT_TRUE(page.toPlainText().startsWith("User guide"));
    Q_EMIT page.anchorClicked(QUrl("crowd.md#drawing"));
    EXPECT_TRUE(page.toPlainText().startsWith("Crowd"));
    auto& search = find<QLineEdit>({}, &manual);
    QTest::keyClicks(&search, "pointer_moves\r");
    EXPECT_EQ(page.textCursor().selectedText(), "pointer_moves");
    trigger("shortcuts");
    EXPECT_TRUE(page.toPlainText().contains("Scatter"));
    EXPECT_TRUE(page.toPlainText().contains("F11"));
}

}  // namespace
}  // namespace throng::ui
