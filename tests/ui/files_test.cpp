#include "format/writer.hpp"
#include "io/read_file.hpp"
#include "ui/window_fixture.hpp"

#include <sys/resource.h>

#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QPushButton>
#include <QScreen>
#include <QTextBrowser>

#include <csignal>

namespace throng::ui {
namespace {

using testing::HasSubstr;

TEST_F(Window, ASavedExperimentReopensAtTheSameStepWithTheSamePictureAndCharts) {
    play(20);
    press(Qt::Key_S);
    choose("colour_by", "Speed");
    drag_slider("trail_length", 0.9);
    play(20);
    trigger("chart_groups");
    wait_until(
        [&] { return std::ranges::all_of(snapshot().plot->panels, &Plot::Panel::complete); });
    turn_wheel(viewport(), {200, 100}, 2);
    EXPECT_TRUE(window->isWindowModified());
    save_as(folder / "été & co");
    EXPECT_FALSE(window->isWindowModified());
    const Snapshot saved = snapshot();
    const QImage saved_picture = picture();

    trigger("new");
    EXPECT_TRUE(document().playing());
    press(Qt::Key_O, Qt::ControlModifier);
    choose_file(folder / "été & co.throng");
    settle();
    EXPECT_FALSE(document().playing());
    EXPECT_EQ(snapshot().step, saved.step);
    EXPECT_EQ(snapshot().state_hash, saved.state_hash);
    EXPECT_EQ(*snapshot().plot, *saved.plot);
    EXPECT_EQ(picture(), saved_picture);
    EXPECT_EQ(banner_text(), "");

    trigger("new");
    auto& recent = find<QMenu>("recent");
    Q_EMIT recent.aboutToShow();
    EXPECT_TRUE(recent.actions().front()->text().startsWith("été && co.throng"));
    recent.actions().front()->trigger();
    settle();
    EXPECT_EQ(snapshot().state_hash, saved.state_hash);
}

TEST_F(Window, SaveTakesAValueThatWasTypedAndNotEntered) {
    save_as(folder / "a.throng");
    auto& field = control<QLineEdit>("max_speed");
    press(Qt::Key_F);
    field.setFocus();
    field.selectAll();
    QTest::keyClicks(&field, "123");
    press(Qt::Key_S, Qt::ControlModifier);
    settle();
    EXPECT_THAT(read_file(folder / "a.throng"), HasSubstr("max_speed = 123"));
}

TEST_F(Window, AsksBeforeWorkIsLost) {
    type_value("max_speed", "100");
    trigger("new");
    answer(QMessageBox::Cancel);
    window->close();
    answer(QMessageBox::Cancel);
    EXPECT_TRUE(window->isVisible());
    EXPECT_EQ(parameter("max_speed"), 100);

    trigger("new");
    answer(QMessageBox::Discard);
    wait_until([&] { return parameter("max_speed") == 220; });

    type_value("max_speed", "123");
    window->close();
    answer(QMessageBox::Save);
    choose_file(folder / "kept.throng");
    wait_until([&] { return !window->isVisible(); });
    EXPECT_THAT(read_file(folder / "kept.throng"), HasSubstr("max_speed = 123"));
}

TEST_F(Window, AsksAgainAboutWhatWasChangedDuringTheSave) {
    type_value("max_speed", "100");
    // The last moment of the save, however quick it is.
    QObject::connect(
        &window->files(), &FileCommands::source_changed, window.get(),
        [&] {
            document().set_parameter(index_of("max_speed", document().model().parameters), 123);
        },
        Qt::SingleShotConnection);
    window->close();
    answer(QMessageBox::Save);
    choose_file(folder / "a.throng");
    wait_until([&] { return parameter("max_speed") == 123; });
    ASSERT_TRUE(window->isVisible());
    answer(QMessageBox::Save);
    wait_until([&] { return !window->isVisible(); });
    EXPECT_THAT(read_file(folder / "a.throng"), HasSubstr("max_speed = 123"));
}

TEST_F(Window, ADroppedFileOpensAndABadOneChangesNothing) {
    test::write_file(folder / "good.throng",
                     "model = 'flock'\n[parameters]\ncount = 5\n[saved]\nstep = 30");
    test::write_file(folder / "bad.throng", "model = 'flock'\n[parameters]\ncount = nan");
    drop(folder / "good.throng");
    settle();
    EXPECT_EQ(snapshot().agents, 5);
    const auto before = snapshot().state_hash;

    drop(folder / "bad.throng");
    EXPECT_THAT(dialog<QMessageBox>().text().toStdString(),
                HasSubstr("bad.throng:3: count = nan: must be a whole number"));
    answer(QMessageBox::Ok);
    settle();
    EXPECT_EQ(snapshot().state_hash, before);
    EXPECT_TRUE(window->windowTitle().startsWith("good.throng"));
}

TEST_F(Window, AFailedSaveKeepsTheOldFileAndSaysSo) {
    save_as(folder / "a.throng");
    const std::string old = read_file(folder / "a.throng");
    type_value("max_speed", "100");

    // As good as a full disk, and it stops root too.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    press(Qt::Key_S, Qt::ControlModifier);
    const std::string message = dialog<QMessageBox>().text().toStdString();
    setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_THAT(message,
                testing::AllOf(HasSubstr("not saved"), HasSubstr("The old file is unchanged")));
    EXPECT_EQ(read_file(folder / "a.throng"), old);
    EXPECT_THAT(folder.file_names(), testing::ElementsAre("a.throng"));
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(Window, AFileThatReplaysDifferentlyOpensWithANotice) {
    launch(test::parse("model = 'flock'\n[saved]\nstep = 30\nstate_hash = '0123456789abcdef'"));
    wait_until([&] { return banner_text().contains("does not match"); });
    EXPECT_EQ(snapshot().step, 30);
}

TEST_F(Window, ALongReplayShowsProgressAndCanBeCancelled) {
    test::write_file(folder / "long.throng",
                     "model = 'flock'\n[saved]\nstep = 1000000000\nstate_hash = '01'");
    drop(folder / "long.throng");
    wait_until([&] { return banner_text().contains("Replaying to step 1,000,000,000"); });
    QTest::mouseClick(&control<QPushButton>("banner"), Qt::LeftButton);
    settle();
    EXPECT_EQ(snapshot().state_hash,
              test::hash_after(test::preset("birds").script, snapshot().step));
    wait_until([&] { return banner_text().isEmpty(); });
}

TEST_F(Window, TitlesStayTextAndNotesFetchNothing) {
    QImage red(200, 200, QImage::Format_RGB32);
    red.fill(Qt::red);
    red.save(QString::fromStdString(folder / "red.png"));
    ExperimentFile experiment = test::preset("birds");
    experiment.title = "<b>=1+1</b> [*] %2";
    experiment.notes = "![x](" + (folder / "red.png").string() + ") <img src='" +
                       (folder / "red.png").string() + "'>";
    launch(experiment);

    EXPECT_EQ(window->windowHandle()->title(), "<b>=1+1</b> [*] %2 – Throng");
    auto& notes = find<QTextBrowser>();
    EXPECT_EQ(find<QLabel>("lesson_title").text(), "<b>=1+1</b> [*] %2");
    EXPECT_EQ(find<QLabel>("lesson_title").textFormat(), Qt::PlainText);
    const QImage shown = notes.grab().toImage();
    for (int y = 0; y < shown.height(); ++y) ASSERT_NE(shown.pixelColor(60, y), QColor(Qt::red));
}

TEST_F(Window, TheLayoutIsRememberedAndCanBeReset) {
    const QRect usual = viewport().geometry();
    const QSize size = window->size();
    find<QDockWidget>("charts_dock").close();
    window->addDockWidget(Qt::RightDockWidgetArea, &find<QDockWidget>("presets_dock"));
    trigger("light");
    window->close();

    launch(test::preset("birds"));
    EXPECT_FALSE(find("charts_dock").isVisible());
    EXPECT_EQ(window->dockWidgetArea(&find<QDockWidget>("presets_dock")), Qt::RightDockWidgetArea);
    EXPECT_EQ(picture().pixelColor(1, 1), Theme::light().canvas);

    // Newer releases of Qt shrink a restored window that fills the screen.
    window->resize(size);
    find<QDockWidget>("parameters_dock").setFloating(true);
    QTest::qWait(100);
    trigger("reset_layout");
    EXPECT_FALSE(find<QDockWidget>("parameters_dock").isFloating());
    EXPECT_TRUE(find("charts_dock").isVisible());
    EXPECT_EQ(window->dockWidgetArea(&find<QDockWidget>("presets_dock")), Qt::LeftDockWidgetArea);
    EXPECT_EQ(viewport().geometry(), usual);
}

TEST(Program, WithoutOpenGl33ItShowsTheRunAllTheSame) {
    const auto middle_of_screen = [] {
        return QGuiApplication::primaryScreen()->grabWindow(0, 450, 150, 300, 200).toImage();
    };
    // No OpenGL, an old one, and one that refuses the shaders.
    for (const char* const settings :
         {"QT_XCB_GL_INTEGRATION=none", "MESA_GL_VERSION_OVERRIDE=2.1",
          "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=150"}) {
        QProcess program;
        program.start("env", QString(settings).split(' ') << THRONG_WINDOW << "birds");
        // More pictures than a window shows as it opens.
        constexpr int enough = 20;
        int pictures = 0;
        QImage last;
        const QDeadlineTimer patience(60'000);
        while (pictures < enough && !patience.hasExpired() && !program.waitForFinished(20)) {
            const QImage now = middle_of_screen();
            if (std::exchange(last, now) != now) ++pictures;
        }
        EXPECT_EQ(pictures, enough) << settings << program.readAllStandardError().toStdString();
        program.kill();
        program.waitForFinished();
    }
}

TEST(Program, BadArgumentsAndNoDisplayGetMessages) {
    const test::TemporaryFolder folder;
    const test::Outcome bad = test::shell("throng birds --set max_speed=inf", folder);
    EXPECT_EQ(bad.status, 2);
    EXPECT_THAT(bad.err, HasSubstr("must be a number"));
    const test::Outcome blind =
        test::shell("env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM throng", folder);
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, HasSubstr("no display"));
}

}  // namespace
}  // namespace throng::ui
