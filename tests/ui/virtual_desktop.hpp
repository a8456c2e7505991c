#pragma once

#include "support/support.hpp"
#include "window/application.hpp"

#include <sys/prctl.h>

#include <QApplication>
#include <QProcess>

#include <csignal>

namespace throng::ui {

/// The application, with an X server and a settings folder of its own. Several can run side by
/// side, and none touches the user's desktop.
class VirtualDesktop {
public:
    VirtualDesktop() {
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
            qputenv(name, settings_.path().c_str());
        // Even a crash must not leave the server behind.
        server_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
        server_.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
                               "-noreset"});
        while (!server_.canReadLine()) {
            if (!server_.waitForReadyRead())
                qFatal("Xvfb did not start: %s", qPrintable(server_.errorString()));
        }
        qputenv("DISPLAY", ':' + server_.readLine().trimmed());
        qputenv("QT_QPA_PLATFORM", "xcb");

        prepare_application();
        QApplication::setDesktopSettingsAware(false);
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        application_.emplace(arguments_.count, arguments_.values.data());
        set_up_application();
    }
    VirtualDesktop(const VirtualDesktop&) = delete;
    VirtualDesktop(VirtualDesktop&&) = delete;
    VirtualDesktop& operator=(const VirtualDesktop&) = delete;
    VirtualDesktop& operator=(VirtualDesktop&&) = delete;
    ~VirtualDesktop() {
        application_.reset();
        server_.terminate();
        server_.waitForFinished();
    }

private:
    test::TemporaryFolder settings_;
    QProcess server_;
    QtArguments arguments_{"throng"};
    std::optional<QApplication> application_;
};

}  // namespace throng::ui
