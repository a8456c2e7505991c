// A teacher's five jobs: writing a lesson, giving it, setting homework, marking it, and finding
// things.

#include "common/strings.hpp"
#include "format/writer.hpp"
#include "io/read_file.hpp"
#include "lesson/lesson_editor.hpp"
#include "lesson/markdown_field.hpp"
#include "lesson/page_rows.hpp"
#include "marking/marking_bar.hpp"
#include "panels/preset_gallery.hpp"
#include "ui/window_fixture.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeView>

namespace throng::ui {
namespace {

using testing::HasSubstr;

constexpr const char* set_homework = R"(model = "kuramoto"
hide_answers = true
student.name = ""
saved.step = 0
personal = { seed = true, vary.spread = "0.3 to 0.9 by 0.01" }
[[pages]]
title = "Why"
question = "Why?"
paused = true
[[pages]]
title = "How much"
question = "What is $K_c$?"
expect = "critical_coupling"
paused = true
)";

class Course : public Window {
protected:
    QTextBrowser& prose() const { return control<QTextBrowser>("lesson"); }
    QString label(const QString& name) const { return find<QLabel>(name).text(); }

    void go(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        press(key, modifiers);
        settle();
    }

    void open(const std::string& name) {
        window->files().open_file(path_to_qt(folder / name));
        settle();
    }

    static int pixels_of(QColor colour, QWidget& widget) {
        const QImage image = widget.grab().toImage();
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                count += image.pixelColor(x, y) == colour ? 1 : 0;
        }
        return count;
    }

    /// Returns what was typed for the number.
    QString do_homework(const QString& name, double error, const std::string& file) {
        open("task.throng");
        fill_in(*window, "student_name", name);
        go(Qt::Key_PageDown);
        go(Qt::Key_PageDown);
        QTest::keyClicks(&find<QPlainTextEdit>("answer"), "Says " + name);
        type_value("coupling", "0.25");
        go(Qt::Key_PageDown, Qt::ControlModifier);
        go(Qt::Key_PageDown);
        QString number = QString::number(1.5958 * parameter("spread") + error, 'f', 2);
        fill_in(*window, "number", number);
        save_as(folder / file);
        wait_until([&] { return !document().modified(); });
        return number;
    }
};

TEST_F(Course, MathematicsIsSetAndFitsThePanel) {
    launch(test::parse(R"(model = "flock"
notes = '''K*r*sin and $r = \sqrt{1 - K_c/K}$ cost $5.

$$a = b (c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s) + t$$

$\nope$ ![](elsewhere.png)''')"));
    const QString text = prose().toPlainText();
    EXPECT_TRUE(text.startsWith("K*r*sin and \uFFFC\uFFFC cost $5.\n\uFFFC\uFFFC\uFFFC\n"))
        << text.toStdString();
    EXPECT_TRUE(text.contains("$\\nope$ (there is no command \\nope"));
    EXPECT_TRUE(text.contains("\"elsewhere.png\" is not in this file"));
    EXPECT_LE(prose().document()->size().width(), prose().viewport()->width());
}

TEST_F(Course, APictureIsPreviewedAndTravelsInTheFile) {
    const QColor colour(200, 10, 150);
    QImage picture(3000, 1000, QImage::Format_RGB32);
    picture.fill(colour);
    picture.save(path_to_qt(folder / "my plot.png"));
    trigger("edit_lesson");
    auto& editor = dialog<LessonEditor>();
    auto& notes = find<MarkdownField>("notes", &editor);
    notes.setPlainText("Look:");
    notes.moveCursor(QTextCursor::End);
    notes.insert_picture_from(path_to_qt(folder / "my plot.png"));
    wait_until([&] { return pixels_of(colour, find("preview", &editor)) > 10'000; });
    editor.accept();
    save_as(folder / "class.throng");
    std::filesystem::remove(folder / "my plot.png");
    launch(read_experiment(folder / "class.throng").experiment);
    EXPECT_GT(pixels_of(colour, prose()), 5000);

    // Not even one that is there on the disk.
    picture.save(path_to_qt(folder / "near.png"));
    launch(test::parse("model = 'flock'\nnotes = '![a](" + (folder / "near.png").string() + ")'"));
    EXPECT_EQ(pixels_of(colour, prose()), 0);
}

TEST_F(Course, TheTitlePageKeepsItsOwnSceneAndTheLessonOpensThere) {
    const auto as_opened = snapshot().state_hash;
    go(Qt::Key_Shift);
    for (const char* weight : {"2", "3"}) {
        type_value("cohesion_weight", weight);
        play(10);
        go(Qt::Key_K, Qt::ControlModifier);
    }
    wait_until([&] { return document().lesson().pages.size() == 2; });
    type_value("cohesion_weight", "4");
    save_as(folder / "class.throng");
    wait_until([&] { return !document().modified(); });
    go(Qt::Key_Home, Qt::ControlModifier);
    EXPECT_EQ(parameter("cohesion_weight"), 0.8);

    launch(read_experiment(folder / "class.throng").experiment);
    EXPECT_EQ(document().lesson().page, 0U);
    EXPECT_EQ(snapshot().state_hash, as_opened);
    document().turn_to(2);
    trigger("return_to_work");
    EXPECT_EQ(parameter("cohesion_weight"), 4) << "nothing was lost";

    trigger("edit_lesson");
    auto& editor = dialog<LessonEditor>();
    find<QListWidget>("pages", &editor).setCurrentRow(0);
    find<QPushButton>("use_present", &editor).click();
    editor.accept();
    save_as(folder / "again.throng");
    wait_until([&] { return !document().modified(); });
    launch(read_experiment(folder / "again.throng").experiment);
    EXPECT_EQ(parameter("cohesion_weight"), 4);
}

TEST_F(Course, AClickerRunsAPausedPageAndBlanksTheScreen) {
    launch(test::parse("model = 'flock'\n[[pages]]\npaused = true\nexplanation = 'So.'"));
    go(Qt::Key_F5);
    go(Qt::Key_PageDown);
    EXPECT_TRUE(find("pause_mark").isVisible());
    EXPECT_EQ(label("class_clock"), "0.0 s");
    press(Qt::Key_PageDown);
    wait_until([&] { return label("class_clock") != "0.0 s"; });
    EXPECT_FALSE(find("pause_mark").isVisible());

    for (const Qt::Key key : {Qt::Key_B, Qt::Key_Period}) {
        go(key);
        EXPECT_EQ(pixels_of(Qt::black, *window), window->width() * window->height());
        EXPECT_FALSE(document().playing());
        press(Qt::Key_PageDown);
        EXPECT_FALSE(find("blank_screen").isVisible());
        EXPECT_TRUE(document().playing());
        EXPECT_FALSE(prose().toPlainText().contains("So.")) << "the key only brought it back";
    }
}

TEST_F(Course, ATeacherAsksForANumberAndGivesEachTheirOwnValues) {
    launch(test::preset("fireflies"));
    go(Qt::Key_K, Qt::ControlModifier);
    trigger("edit_lesson");
    auto& editor = dialog<LessonEditor>();
    QTest::keyClick(&find<QComboBox>("answer_kind", &editor), Qt::Key_Down);
    fill_in(editor, "expect", "0,8");
    editor.accept();
    ASSERT_TRUE(editor.isVisible());
    fill_in(editor, "expect", "0.8");
    fill_in(editor, "tolerance", "0.1");
    find<QListWidget>("pages", &editor).setCurrentRow(0);
    find<QCheckBox>("own_seed", &editor).click();
    QTest::keyClick(&find<QComboBox>("own_parameter_1", &editor), Qt::Key_Down);
    editor.accept();
    ASSERT_TRUE(editor.isVisible()) << "it has no values yet";
    fill_in(editor, "own_values_1", "1, 2");
    editor.accept();
    trigger("save_start");
    choose_file(folder / "task.throng");
    wait_until([&] { return banner_text().contains("step 0"); });
    const ExperimentFile task = read_experiment(folder / "task.throng").experiment;
    EXPECT_TRUE(is_starting_point(task));
    EXPECT_EQ(task.lesson.pages.at(0).expected, (Expected{0.8, {0.1, false}}));
    EXPECT_EQ(task.lesson.personal, (Personal{true, {{"coupling", "1, 2"}}}));
}

TEST_F(Course, APageIsNotLeftWithAMistakeInIt) {
    go(Qt::Key_K, Qt::ControlModifier);
    trigger("edit_lesson");
    auto& editor = dialog<LessonEditor>();
    const auto expect_may_leave = [&](bool may) {
        for (const char* name : {"pages", "add", "use_present"})
            EXPECT_EQ(find(name, &editor).isEnabled(), may) << name;
    };
    QTest::keyClick(&find<QComboBox>("control", &editor), Qt::Key_Down);
    fill_in(editor, "try", "-1");
    expect_may_leave(false);
    fill_in(editor, "try", "1");
    expect_may_leave(true);

    QTest::keyClick(&find<QComboBox>("answer_kind", &editor), Qt::Key_End);
    fill_in(editor, "after", "2e8");
    expect_may_leave(false);
    EXPECT_EQ(editor.findChild<AnswerRow*>()->problem().toStdString(),
              "The time must be a number from 0 to 100,000,000.");
    find<QPushButton>("remove", &editor).click();
    expect_may_leave(true);
}

TEST_F(Course, HomeworkIsDonePageByPageAndMarkedIntoCopies) {
    test::write_file(folder / "task.throng", set_homework);
    const QString right = do_homework("Student 1", 0, "s1.throng");
    const Start first = snapshot().start;
    EXPECT_TRUE(label("deal").contains(QString::number(first.seed)));
    do_homework("Student 2", 0.3, "s2.throng");
    EXPECT_NE(snapshot().start.seed, first.seed);
    test::write_file(folder / "s15.throng", "model = ");
    const std::string handed_in = read_file(folder / "s1.throng");

    window->marking().open_folder(path_to_qt(folder.path()));
    auto& table = find<QTableView>("class_table");
    wait_until([&] { return find("export_class").isEnabled(); });
    ASSERT_EQ(table.model()->rowCount(), 3);
    const auto cell = [&](int row, int column) { return table.model()->index(row, column); };
    EXPECT_EQ(cell(0, 1).data(), "Says Student 1");
    EXPECT_EQ(cell(0, 2).data(), "✓ " + right);
    EXPECT_EQ(cell(1, 3).data(), "0 of 1");

    Q_EMIT table.activated(cell(0, 1));
    settle();
    EXPECT_EQ(label("student_place"), "1 of 3: Student 1");
    EXPECT_EQ(parameter("coupling"), 0.25) << "their run on that page";
    fill_in(*window, "mark", "9");
    QTest::keyClicks(&find<QLineEdit>("comment"), "Good\r");
    settle();
    EXPECT_EQ(label("student_place"), "2 of 3: Student 2");
    EXPECT_EQ(find<QPlainTextEdit>("answer").toPlainText(), "Says Student 2");
    EXPECT_FALSE(document().modified());

    find<QPushButton>("export_class").click();
    choose_file(folder / "marks.csv");
    launch(test::preset("birds"));
    EXPECT_EQ(read_file(folder / "s1.throng"), handed_in);
    EXPECT_EQ(read_file(folder / "marks.csv"),
              test::shell("throng-cli summary '" + folder.path().string() + '\'', folder).out);
    EXPECT_THAT(read_file(folder / "marks.csv"), HasSubstr(",right,1,1,9,Good\n"));
    open("marked/s1.throng");
    EXPECT_EQ(label("feedback"), "Mark: 9\nGood");
}

TEST_F(Course, ARunThatAStudentOnlyWatchedIsKeptToo) {
    launch(test::parse(set_homework));
    go(Qt::Key_PageDown);
    go(Qt::Key_PageDown);
    play(10);
    const Step watched = snapshot().step;
    go(Qt::Key_PageDown, Qt::ControlModifier);
    go(Qt::Key_PageDown);
    go(Qt::Key_PageUp);
    EXPECT_EQ(snapshot().step, watched);
}

TEST_F(Course, CorrectingANameLosesNoRunThatWasAnsweredFrom) {
    launch(test::parse(set_homework));
    go(Qt::Key_PageDown);
    go(Qt::Key_PageDown);
    fill_in(*window, "student_name", "Studnet 1");
    settle();
    EXPECT_NE(snapshot().start.seed, 1U) << "nothing rested on it yet";
    document().seek(30);
    QTest::keyClicks(&find<QPlainTextEdit>("answer"), "So");
    settle();
    const auto answered_from = snapshot().state_hash;
    fill_in(*window, "student_name", "Student 1");
    settle();
    EXPECT_EQ(snapshot().state_hash, answered_from);
    EXPECT_TRUE(banner_text().contains("Set the Scene Again"));
    trigger("set_scene");
    EXPECT_TRUE(label("deal").contains(QString::number(snapshot().start.seed)));
}

TEST_F(Course, UndoingAnEditToTheLessonKeepsTheAnswers) {
    launch(
        test::parse("model = 'flock'\nstudent.name = 'A'\npage = 1\n[[pages]]\nquestion = 'Why?'"));
    trigger("hide_answers");
    QTest::keyClicks(&find<QPlainTextEdit>("answer"), "Because");
    document().undo_stack().undo();
    EXPECT_EQ(document().lesson().pages.at(0).answer, "Because");
}

TEST_F(Course, OneAnswerForAllFromTheFirstReleaseOpensWhole) {
    launch(
        read_experiment(test::source_path("tests/fixtures/homework/one-answer.throng")).experiment);
    EXPECT_TRUE(find("answers").isVisible());
    EXPECT_EQ(find<QPlainTextEdit>("answers").toPlainText(),
              "1. They do.\n2. No: \"next to none\".");
    save_as(folder / "again.throng");
    wait_until([&] { return std::filesystem::exists(folder / "again.throng"); });
    const Lesson again = read_experiment(folder / "again.throng").experiment.lesson;
    EXPECT_EQ(again.student, document().lesson().student);
    EXPECT_EQ(again.pages.size(), 2U);
}

TEST_F(Course, PresetsAreSearchedFoldedAndShownInAGallery) {
    auto& tree = find<QTreeView>("presets");
    const QModelIndex lessons = tree.model()->index(0, 0);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(lessons).center());
    launch(test::preset("lesson-sync"));
    auto& reopened = find<QTreeView>("presets");
    EXPECT_FALSE(reopened.isExpanded(reopened.model()->index(0, 0)));

    go(Qt::Key_F, Qt::ControlModifier);
    EXPECT_GT(reopened.height(), window->height() / 2);
    QTest::keyClicks(&find<QLineEdit>("preset_search"), "HUYGENS oscillators\r");
    settle();
    EXPECT_EQ(document().title(), "Two clocks");

    go(Qt::Key_G, Qt::ControlModifier);
    auto& search = find<QLineEdit>("gallery_search", &dialog<PresetGallery>());
    search.clear();
    EXPECT_GT(find<QListWidget>("gallery").count(), std::ssize(all_presets()));
    QTest::keyClicks(&search, "four-dogs\r");
    settle();
    EXPECT_EQ(document().title(), "Four dogs");
}

}  // namespace
}  // namespace throng::ui
