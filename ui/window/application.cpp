#include "window/application.hpp"

#include "common/desktop.hpp"
#include "common/strings.hpp"
#include "theme/style.hpp"
#include "viewport/opengl_canvas.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QFileInfo>

namespace throng::ui {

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

void run_without_display(const std::string& program, const std::function<void()>& work) {
    // With no locale at all, as in a batch job, newer Qt chooses this one too, but warns at length.
    if (qEnvironmentVariableIsEmpty("LANG") && qEnvironmentVariableIsEmpty("LC_CTYPE"))
        qputenv("LC_CTYPE", "C.UTF-8");
    QtArguments arguments{program};
    std::optional<QGuiApplication> application;
    start_without_display([&] { application.emplace(arguments.count, arguments.values.data()); });
    work();
}

int run_application(const std::string& program, const Launch& launch) {
    prepare_application();
    QtArguments arguments{program};
    std::optional<QApplication> application;
    start_on_display([&] { application.emplace(arguments.count, arguments.values.data()); });
    set_up_application();

    const QString path =
        launch.path.empty() ? QString() : QFileInfo(path_to_qt(launch.path)).absoluteFilePath();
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
