// Nothing is lost: not to a crash, and not to someone else's save.

#include "io/read_file.hpp"
#include "ui/window_fixture.hpp"

#include <QDirIterator>
#include <QLabel>
#include <QProcess>

namespace throng::ui {
namespace {

using testing::HasSubstr;

class Recovering : public Window {
protected:
    /// How many pieces of kept work have this in them.
    static int kept(const char* text = "") {
        int count = 0;
        QDirIterator files(qEnvironmentVariable("XDG_DATA_HOME"), {"work.throng"}, QDir::Files,
                           QDirIterator::Subdirectories);
        while (files.hasNext()) {
            QFile file(files.next());
            count += file.open(QIODevice::ReadOnly) && file.readAll().contains(text) ? 1 : 0;
        }
        return count;
    }

    void TearDown() override {
        window.reset();
        QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/throng").removeRecursively();
    }

    /// A window that is destroyed without being closed leaves its work, as a crash does.
    void edit_and_crash(const QString& max_speed) {
        type_value("max_speed", max_speed);
        wait_until([&] { return kept(qPrintable("max_speed = " + max_speed)) == 1; });
        launch(test::preset("birds"));
    }

    void recover() {
        trigger("recover");
        answer(QMessageBox::Open);
        wait_until([&] { return window->isWindowModified(); });
        settle();
    }

    /// The real program, with a change to a file that it has not saved.
    void start(QProcess& program, const std::string& name, const QString& change) const {
        test::write_file(folder / name, "model = 'flock'");
        program.start(THRONG_WINDOW,
                      {QString::fromStdString(folder / name), "--set", "max_speed=" + change});
        wait_until([&] { return kept(qPrintable("max_speed = " + change)) == 1; });
    }
};

TEST_F(Recovering, WorkComesBackAtItsStepAndIsKeptUntilItIsSaved) {
    save_as(folder / "été.throng");
    play(20);
    press(Qt::Key_S);
    play(20);
    type_value("max_speed", "123");
    const Snapshot before = snapshot();
    edit_and_crash("123");

    recover();
    EXPECT_EQ(snapshot().step, before.step);
    EXPECT_EQ(snapshot().state_hash, before.state_hash);
    EXPECT_EQ(kept(), 1);
    press(Qt::Key_S, Qt::ControlModifier);
    wait_until([&] { return kept() == 0; });
    EXPECT_THAT(read_file(folder / "été.throng"), HasSubstr("max_speed = 123"));
}

TEST_F(Recovering, AKilledProgramsWorkIsOfferedAndALivingOnesIsLeftAlone) {
    QProcess killed;
    QProcess living;
    start(killed, "killed.throng", "111");
    start(living, "living.throng", "222");
    EXPECT_FALSE(window->recovery().offer());

    killed.kill();
    killed.waitForFinished();
    recover();
    EXPECT_EQ(parameter("max_speed"), 111);
    EXPECT_FALSE(window->recovery().offer());

    window->close();
    answer(QMessageBox::Discard);
    wait_until([&] { return !window->isVisible(); });
    EXPECT_EQ(kept("max_speed = 111"), 0);
    EXPECT_EQ(kept("max_speed = 222"), 1);
    living.kill();
    living.waitForFinished();
}

TEST_F(Recovering, LaterKeepsTheWorkAndDiscardGoesOnToTheNext) {
    edit_and_crash("111");
    edit_and_crash("222");
    trigger("recover");
    answer(QMessageBox::Cancel);
    QTest::qWait(50);
    EXPECT_EQ(kept(), 2);

    trigger("recover");
    answer(QMessageBox::Discard);
    answer(QMessageBox::Open);
    wait_until([&] { return parameter("max_speed") == 111; });
    EXPECT_EQ(kept(), 1);
}

TEST_F(Recovering, UndoingEverythingLeavesNothingToOffer) {
    type_value("max_speed", "123");
    wait_until([&] { return kept() == 1; });
    document().undo_stack().undo();
    wait_until([&] { return kept() == 0; });
    trigger("recover");
    EXPECT_THAT(banner_text().toStdString(), HasSubstr("no unsaved work"));
}

TEST_F(Recovering, AFileChangedSinceTheCrashIsNotOverwritten) {
    save_as(folder / "a.throng");
    edit_and_crash("123");
    test::write_file(folder / "a.throng", "theirs");
    recover();
    press(Qt::Key_S, Qt::ControlModifier);
    answer(QMessageBox::Cancel);
    EXPECT_EQ(read_file(folder / "a.throng"), "theirs");
}

TEST_F(Window, AFileThatSomeoneElseChangedIsNotOverwrittenWithoutAQuestion) {
    const auto save_over_theirs = [&](const std::string& name, QMessageBox::StandardButton reply) {
        test::write_file(folder / name, "theirs");
        press(Qt::Key_S, Qt::ControlModifier);
        EXPECT_THAT(dialog<QMessageBox>().text().toStdString(), HasSubstr("changed on disk"));
        answer(reply);
    };
    save_as(folder / "a.throng");
    type_value("max_speed", "123");
    save_over_theirs("a.throng", QMessageBox::Cancel);
    EXPECT_TRUE(window->isWindowModified());

    save_over_theirs("a.throng", QMessageBox::Save);
    choose_file(folder / "b.throng");
    wait_until([&] { return !window->isWindowModified(); });
    EXPECT_EQ(read_file(folder / "a.throng"), "theirs");

    save_over_theirs("b.throng", QMessageBox::Discard);
    wait_until([&] { return read_file(folder / "b.throng") != "theirs"; });
    EXPECT_THAT(folder.file_names(), testing::ElementsAre("a.throng", "b.throng"));
}

TEST_F(Window, ItsOwnSavesAndATouchAreNoChangeOnDisk) {
    test::write_file(folder / "a.throng", "model = 'flock'");
    drop(folder / "a.throng");
    settle();
    test::write_file(folder / "a.throng", "model = 'flock'");
    for (const double speed : {111, 222}) {
        document().set_parameter(index_of("max_speed", document().model().parameters), speed);
        find<QAction>("save").trigger();
    }
    wait_until([&] { return !window->isWindowModified(); });
    EXPECT_THAT(read_file(folder / "a.throng"), HasSubstr("max_speed = 222"));
}

TEST(Program, WritesTheSameUnderAGermanLocaleAndAtAnAwkwardPath) {
    const test::TemporaryFolder folder;
    const test::Outcome outcome = test::shell(R"sh(
        set -e
        localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
        export LOCPATH=$PWD
        test "$(LC_ALL=de_DE.UTF-8 /usr/bin/printf %.1f 1)" = 1,0
        work() {
            mkdir "$1" && cd "$1"
            echo 'POLYGON ((0 0, 10.5 0, 10.5 7.25, 0 7.25, 0 0))' >"$PWD/plan é.wkt"
            throng-cli import "$PWD/plan é.wkt" --set radius=0.25 -o "$PWD/a.throng"
            throng-cli run "$PWD/a.throng" --seconds 0.5 --metrics m.csv --save b.throng >/dev/null
            throng-cli sweep a.throng --vary jitter=0.1:0.3:0.1 --seconds 0.5 -o s.csv
            throng "$PWD/b.throng" --export "$PWD/view.svg"
            throng "$PWD/b.throng" --chart mean_speed --export "$PWD/chart.svg"
            cd ..
        }
        LC_ALL=C.UTF-8 work plain
        LC_ALL=de_DE.UTF-8 work 'Übung für Zoë'
        LC_ALL=C work 'sans locale, été'
        diff -r plain Übung*
        diff -r plain sans*)sh",
                                              folder);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Window, UnderAGermanLocaleADecimalCommaIsNeverMisread) {
    QLocale::setDefault(QLocale::German);
    launch(test::preset("birds"));
    type_value("cohesion_weight", "1.25");
    EXPECT_EQ(parameter("cohesion_weight"), 1.25);
    type_value("cohesion_weight", "1,5");
    EXPECT_EQ(parameter("cohesion_weight"), 1.25);
    const auto labels = find("cohesion_weight").findChildren<QLabel*>();
    EXPECT_TRUE(std::ranges::any_of(labels, [](const QLabel* label) {
        return label->isVisible() && label->text().contains("comma");
    }));
    save_as(folder / "a.throng");
    EXPECT_THAT(read_file(folder / "a.throng"), HasSubstr("cohesion_weight = 1.25"));
    QLocale::setDefault(QLocale::system());
}

TEST_F(Recovering, WhereThereAreNoLocksWorkIsStillKept) {
    const QStringList without_locks{
        "-f",         "-o", "/dev/null", "-e", "trace=flock", "-e", "inject=flock:error=ENOLCK",
        THRONG_WINDOW};
    test::write_file(folder / "a.throng", "# Mine\nmodel = 'flock'");
    QProcess program;
    program.start("strace", without_locks + QStringList{QString::fromStdString(folder / "a.throng"),
                                                        "--set", "max_speed=111"});
    wait_until([&] { return kept("max_speed = 111") == 1; });
    test::shell("kill -KILL $(cut -d' ' -f1 \"$XDG_DATA_HOME\"/throng/recovery/*/lock)", folder);
    program.waitForFinished();

    recover();
    EXPECT_EQ(parameter("max_speed"), 111);
    save_as(folder / "b.throng");
    EXPECT_THAT(read_file(folder / "b.throng"), testing::StartsWith("# Mine\nformat"));
}

}  // namespace
}  // namespace throng::ui
