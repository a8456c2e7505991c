#include "window/dock_layout.hpp"

#include <QApplication>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include <algorithm>

namespace throng::ui {
namespace {

constexpr const char* geometry_key = "window/geometry";
constexpr const char* docks_key = "window/docks";

}  // namespace

DockLayout::DockLayout(QMainWindow& window, const Panels& panels)
    : window_(window),
      presets_(add("presets_dock", QDockWidget::tr("Presets"), panels.presets)),
      notes_(add("lesson_dock", QDockWidget::tr("Lesson"), panels.notes)),
      parameters_(add("parameters_dock", QDockWidget::tr("Parameters"), panels.parameters)),
      display_(add("display_dock", QDockWidget::tr("Display"), panels.display)),
      agent_(add("agent_dock", QDockWidget::tr("Agent"), panels.agent)),
      scene_(add("scene_dock", QDockWidget::tr("Scene"), panels.scene)),
      charts_(add("charts_dock", QDockWidget::tr("Charts"), panels.charts)) {}

QDockWidget* DockLayout::add(const QString& name, const QString& title, QWidget* panel) {
    auto* const dock = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    // Tab reaches the panels behind tabs too, which must then come forward.
    QObject::connect(qApp, &QApplication::focusChanged, dock,
                     [dock](QWidget* /*old*/, QWidget* now) {
                         if (dock->isAncestorOf(now) && dock->visibleRegion().isEmpty())
                             dock->raise();
                     });
    return dock;
}

QList<QAction*> DockLayout::toggles() const {
    QList<QAction*> actions;
    for (const QDockWidget* dock :
         {presets_, notes_, parameters_, display_, agent_, scene_, charts_})
        actions << dock->toggleViewAction();
    return actions;
}

void DockLayout::offer_panels_for(const Model& model) {
    for (const auto& [dock, offered] :
         {std::pair{agent_, model.list_agents != nullptr}, {scene_, !model.features.empty()}}) {
        dock->toggleViewAction()->setVisible(offered);
        dock->setVisible(offered);
    }
    parameters_->raise();
}

void DockLayout::raise_agent_panel() {
    agent_->show();
    agent_->raise();
}

void DockLayout::raise_scene_panel() {
    scene_->show();
    scene_->raise();
}

void DockLayout::arrange_as_new() {
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (const auto& [dock, area] : {std::pair{presets_, Qt::LeftDockWidgetArea},
                                     {notes_, Qt::LeftDockWidgetArea},
                                     {parameters_, Qt::RightDockWidgetArea},
                                     {display_, Qt::RightDockWidgetArea},
                                     {agent_, Qt::RightDockWidgetArea},
                                     {scene_, Qt::RightDockWidgetArea},
                                     {charts_, Qt::BottomDockWidgetArea}}) {
        window_.removeDockWidget(dock);
        window_.addDockWidget(area, dock);
        dock->setFloating(false);
        // At once, or the window would grow to hold them one above another.
        if (area == Qt::RightDockWidgetArea && dock != parameters_)
            window_.tabifyDockWidget(parameters_, dock);
        dock->setVisible(dock->toggleViewAction()->isVisible());
    }
    parameters_->raise();

    const int line = window_.fontMetrics().height();
    const int width = window_.width();
    const int height = window_.height();
    window_.resizeDocks({presets_, parameters_},
                        {std::max(14 * line, width / 7), std::max(19 * line, width / 6)},
                        Qt::Horizontal);
    window_.resizeDocks({presets_, notes_}, {height * 11 / 20, height * 7 / 20}, Qt::Vertical);
    window_.resizeDocks({charts_}, {height * 27 / 100}, Qt::Vertical);
}

void DockLayout::restore() {
    const QSettings settings;
    if (!window_.restoreGeometry(settings.value(geometry_key).toByteArray())) {
        const QSize screen = window_.screen()->availableSize();
        window_.resize((screen * 0.8).expandedTo({1280, 720}).boundedTo(screen));
        // That leaves no room for a title bar.
        if (window_.height() + 40 > screen.height()) window_.setWindowState(Qt::WindowMaximized);
    }
    arrange_as_new();
    window_.restoreState(settings.value(docks_key).toByteArray());
}

void DockLayout::save() const {
    QSettings settings;
    settings.setValue(geometry_key, window_.saveGeometry());
    settings.setValue(docks_key, window_.saveState());
}

}  // namespace throng::ui
