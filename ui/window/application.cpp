#include "window/application.hpp"

#include "common/strings.hpp"
#include "theme/style.hpp"
#include "viewport/opengl_canvas.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryDir>

#include <array>
#include <cstdlib>
#include <iostream>

namespace throng::ui {
namespace {

/// Qt aborts when it can open no display, and its advice is to reinstall.
void explain_failure_to_start(QtMsgType type, const QMessageLogContext& /*context*/,
                              const QString& message) {
    if (type != QtFatalMsg) {
        std::cerr << message.toStdString() << '\n';
        return;
    }
    std::cerr
        << "throng: no window could be opened. "
        << (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
                ? "Check that DISPLAY names an X server that is running.\n"
                : "On Wayland, install Qt's plugin (sudo apt install qt6-wayland) or XWayland.\n");
    std::_Exit(1);
}

/// If Wayland's plugin is missing, XWayland may serve.
void choose_platforms() {
    if (qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) return;
    const QByteArray asked = qgetenv("QT_QPA_PLATFORM");
    if (asked.startsWith("wayland") || (asked.isEmpty() && qEnvironmentVariableIsEmpty("DISPLAY")))
        qputenv("QT_QPA_PLATFORM", (asked.isEmpty() ? "wayland" : asked) + ";xcb");
}

void require_display() {
#ifdef Q_OS_LINUX
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(name)) return;
    }
    throw std::runtime_error(
        "there is no display to open a window on; throng-cli runs experiments without one");
#endif
}

}  // namespace

void prepare_application() {
    QCoreApplication::setOrganizationName("Throng");
    QCoreApplication::setApplicationName("Throng");
    QGuiApplication::setDesktopFileName(THRONG_APP_ID);
    OpenGlCanvas::request_opengl();
}

void set_up_application() {
    install_style();
    QApplication::setWindowIcon(QIcon(":/icons/throng.svg"));
}

void run_without_display(const std::function<void()>& work) {
    // A desktop's own theme or scaling would need a display, or change the picture.
    for (const char* name : {"DISPLAY", "QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_FONT_DPI"})
        qunsetenv(name);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QtArguments arguments;
    std::optional<QGuiApplication> application;
    {
        // Qt looks in this folder as it starts, and complains on a cluster that has none.
        const QTemporaryDir runtime;
        if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
            qputenv("XDG_RUNTIME_DIR", QFile::encodeName(runtime.path()));
        application.emplace(arguments.count, arguments.values.data());
    }
    work();
}

int run_application(const Launch& launch) {
    require_display();
    choose_platforms();
    prepare_application();
    QtArguments arguments;
    qInstallMessageHandler(explain_failure_to_start);
    const QApplication application(arguments.count, arguments.values.data());
    qInstallMessageHandler(nullptr);
    set_up_application();

    const QString path = launch.path.empty()
                             ? QString()
                             : QFileInfo(QFile::decodeName(launch.path.c_str())).absoluteFilePath();
    MainWindow window(launch.loaded, launch.preset, path);
    if (launch.changed && !path.isEmpty()) window.document().undo_stack().resetClean();
    window.show();
    window.presentation().set_on(launch.present);
    if (launch.failure)
        window.files().report(FileCommands::tr("The file could not be opened."),
                              to_qt(*launch.failure));
    if (!launch.present && !launch.failure) window.recovery().offer();
    return QApplication::exec();
}

}  // namespace throng::ui
