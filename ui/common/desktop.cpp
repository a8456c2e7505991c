#include "common/desktop.hpp"

#include <QFont>
#include <QTemporaryDir>

#ifdef Q_OS_WIN
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <cstdlib>
#include <iostream>

namespace throng::ui {

namespace {

void make_with_fonts(FunctionRef<void()> make_application) {
    // Windows's older themes, and Wine, give this alias, for which DirectWrite would take any font.
    QFont::insertSubstitutions("MS Shell Dlg", {"Segoe UI", "Tahoma", "DejaVu Sans"});
    make_application();
}

#ifdef Q_OS_LINUX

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
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(name)) return;
    }
    throw std::runtime_error(
        "there is no display to open a window on; throng-cli runs experiments without one");
}

#endif

}  // namespace

void start_on_display(FunctionRef<void()> make_application) {
#ifdef Q_OS_LINUX
    require_display();
    choose_platforms();
    qInstallMessageHandler(explain_failure_to_start);
#endif
    make_with_fonts(make_application);
    qInstallMessageHandler(nullptr);
}

void start_without_display(FunctionRef<void()> make_application) {
    // A desktop's own theme or scaling would need a display, or change the picture.
    for (const char* name : {"DISPLAY", "QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_FONT_DPI"})
        qunsetenv(name);
    // Elsewhere the system's own plugin needs no display, and only it knows the fonts.
#ifdef Q_OS_LINUX
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt looks in this folder as it starts, and complains on a cluster that has none.
    const QTemporaryDir runtime;
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        qputenv("XDG_RUNTIME_DIR", QFile::encodeName(runtime.path()));
#endif
    make_with_fonts(make_application);
}

void detach_from_terminal(QProcess& process) {
#ifdef Q_OS_WIN
    process.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments* arguments) { arguments->flags |= CREATE_NO_WINDOW; });
#else
    process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
}

QString install_command(const QString& package) {
#ifdef Q_OS_WIN
    return "winget install " + package;
#elif defined(Q_OS_MACOS)
    return "brew install " + package;
#else
    return (QFile::exists("/etc/fedora-release") ? "sudo dnf install " : "sudo apt install ") +
           package;
#endif
}

}  // namespace throng::ui
