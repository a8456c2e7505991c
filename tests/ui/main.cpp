// Each test process has an X server and a settings folder of its own, so tests can run side by
// side, and never touch the user's desktop.

#include "application.hpp"
#include "support/support.hpp"

#include <gtest/gtest.h>
#include <sys/prctl.h>

#include <QApplication>
#include <QProcess>

#include <csignal>

namespace {

class VirtualDisplay {
public:
    VirtualDisplay() {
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
    }
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay(VirtualDisplay&&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(VirtualDisplay&&) = delete;
    ~VirtualDisplay() {
        server_.terminate();
        server_.waitForFinished();
    }

private:
    QProcess server_;
};

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

    const throng::test::TemporaryFolder settings;
    qputenv("XDG_CONFIG_HOME", settings.path().c_str());
    qputenv("XDG_DATA_HOME", settings.path().c_str());
    qputenv("XDG_RUNTIME_DIR", settings.path().c_str());
    const VirtualDisplay display;
    throng::ui::prepare_application();
    QApplication::setDesktopSettingsAware(false);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    throng::ui::set_up_application();
    return RUN_ALL_TESTS();
}
