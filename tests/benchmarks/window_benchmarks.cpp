#include "document/document.hpp"
#include "support/support.hpp"
#include "timing.hpp"
#include "viewport/viewport.hpp"
#include "window/main_window.hpp"

#include <QOpenGLWidget>
#include <QProcess>
#include <QScreen>
#include <QTest>

#include <ctime>
#include <thread>

namespace throng::benchmarks {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

constexpr const char* pace = "pace";
constexpr const char* slowest_ms = "slowest_ms";
constexpr const char* busy_ms = "busy_ms";

/// Unlike Qt's own waits for tests, it sleeps for as long as there are no events.
void run_for(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void show(QWidget& window) {
    window.setGeometry(window.screen()->geometry());
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) qFatal("The window did not appear");
    run_for(1s);
}

/// With each frame asked for as soon as the last is on the screen.
template <class View, class Signal>
double seconds_a_frame(View& view, Signal shown) {
    int frames = 0;
    const QObject listener;
    QObject::connect(&view, shown, &listener, [&] {
        ++frames;
        view.update();
    });
    view.update();
    const double seconds = seconds_for([] { run_for(3s); });
    return seconds / frames;
}

/// Simulated seconds in each real one, while `watch` runs.
template <class Watch>
double pace_during(const ui::Document& document, const Watch& watch) {
    const double before = document.snapshot()->seconds;
    const double seconds = seconds_for(watch);
    return (document.snapshot()->seconds - before) / seconds;
}

/// From a key press, which another thread makes at a moment of its own, to the frame that shows it.
double seconds_to_answer(ui::Viewport& view, std::chrono::milliseconds delay) {
    QEventLoop loop;
    WallClock::time_point pressed;
    const auto press = [&] {
        QTest::keyClick(&view, Qt::Key_Left);
        QObject::connect(view.findChild<QOpenGLWidget*>(), &QOpenGLWidget::frameSwapped, &loop,
                         &QEventLoop::quit);
    };
    const std::jthread user([&] {
        std::this_thread::sleep_for(delay);
        pressed = WallClock::now();
        QMetaObject::invokeMethod(&loop, press, Qt::QueuedConnection);
    });
    loop.exec();
    return std::chrono::duration<double>(WallClock::now() - pressed).count();
}

double empty_widget(benchmark::State& /*state*/) {
    QOpenGLWidget view;
    show(view);
    return seconds_a_frame(view, &QOpenGLWidget::frameSwapped);
}

double living_flock_without_opengl(benchmark::State& /*state*/) {
    qputenv("THRONG_NO_OPENGL", "1");
    ui::MainWindow window(Loaded{test::preset("living-flock")});
    qunsetenv("THRONG_NO_OPENGL");
    show(window);
    auto& view = *window.findChild<ui::Viewport*>();
    return seconds_a_frame(view, &ui::Viewport::painted);
}

double living_flock(benchmark::State& state) {
    ui::MainWindow window(Loaded{test::preset("living-flock")});
    show(window);
    double frame = 0;
    state.counters[pace] = pace_during(window.document(), [&] {
        frame = seconds_a_frame(*window.findChild<QOpenGLWidget*>(), &QOpenGLWidget::frameSwapped);
    });

    window.document().set_playing(false);
    run_for(500ms);
    const std::clock_t before = std::clock();
    run_for(1s);
    state.counters[busy_ms] = 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    return frame;
}

/// At 20 neighbours each, with the view and the charts that a new flock has.
double large_flock(benchmark::State& state) {
    ui::MainWindow window(
        Loaded{test::preset("birds", {"count=200000", "width=21270", "height=11965"})});
    show(window);
    double slowest = 0;
    state.counters[pace] = pace_during(window.document(), [&] {
        for (auto delay = 100ms; delay < 240ms; delay += 7ms)
            slowest =
                std::max(slowest, seconds_to_answer(*window.findChild<ui::Viewport*>(), delay));
    });
    state.counters[slowest_ms] = 1000 * slowest;
    return slowest;
}

/// From starting the program until the middle of the screen has shown two pictures of a flock.
double first_moving_frame(benchmark::State& state) {
    const auto look = [] {
        return QGuiApplication::primaryScreen()->grabWindow(0, 400, 150, 400, 280).toImage();
    };
    const auto is_blank = [](const QImage& picture) {
        QImage blank = picture;
        blank.fill(picture.pixel(0, 0));
        return blank == picture;
    };
    QProcess program;
    const double seconds = seconds_for([&] {
        program.start(THRONG_WINDOW, {});
        QImage before = look();
        while (!program.waitForFinished(10)) {
            const QImage now = look();
            if (!is_blank(before) && now != before) return;
            before = now;
        }
        state.SkipWithError("the window closed");
    });
    program.kill();
    program.waitForFinished();
    state.counters[slowest_ms] = 1000 * seconds;
    return seconds;
}

}  // namespace

void add_window(Report& report) {
    const Conditions few{.threads = 0, .iterations = 1, .repetitions = 3};
    const std::string living = add_timing("window/living_flock", few, &living_flock);
    const std::string large = add_timing("window/large_flock", few, &large_flock);
    report.add_ratio({"A frame of the window with `living-flock` / of an empty widget", living,
                      add_timing("window/empty", few, &empty_widget)});
    report.add_ratio({"A frame of the window with `living-flock`, without OpenGL / with",
                      add_timing("window/without_opengl", few, &living_flock_without_opengl),
                      living});
    report.add_figure({"The window with `living-flock`: simulated time over real", living, pace});
    report.add_figure({"The window with 200,000 boids: simulated time over real", large, pace});
    report.add_figure(
        {"The window with 200,000 boids: milliseconds to show the slowest of 20 key presses", large,
         slowest_ms});
    report.add_figure(
        {"The window, paused: milliseconds of processor time in a second", living, busy_ms});
    report.add_figure({"Milliseconds from starting `throng` to its first moving frame",
                       add_timing("window/start", few, &first_moving_frame), slowest_ms});
}

}  // namespace throng::benchmarks
