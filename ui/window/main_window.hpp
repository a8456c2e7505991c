#pragma once

#include "document/document.hpp"
#include "document/lesson_player.hpp"
#include "export/export_commands.hpp"
#include "files/file_commands.hpp"
#include "panels/settings_model.hpp"
#include "recovery/recovery.hpp"
#include "scene_editor/scene_tool.hpp"
#include "theme/theme.hpp"
#include "window/dock_layout.hpp"
#include "window/presentation.hpp"

#include <QMainWindow>

#include <memory>

namespace throng::ui {

class ChartPanel;
class ManualWindow;
class MarkingBar;
class PresetBrowser;
class Viewport;

/// Puts the parts together round one Document.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `preset` and `path` say where the experiment came from, if from anywhere.
    explicit MainWindow(const Loaded& loaded, const Preset* preset = nullptr,
                        const QString& path = {});
    ~MainWindow() override;

    Document& document() { return document_; }
    FileCommands& files() { return files_; }
    Recovery& recovery() { return recovery_; }
    MarkingBar& marking() { return *marking_; }
    Presentation& presentation() { return *presentation_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Those that panels have put their own commands in.
    struct PanelMenus {
        QMenu& edit;
        QMenu& scene;
        QMenu& lab;
        QMenu& lesson;
    };

    void connect_settings();
    QWidget* build_parameters(QMenu& lab);
    void build_stage();
    void connect_docks(QMenu& scene);
    void show_sweep();
    void build_menus(const PanelMenus& menus, QToolBar& toolbar, const ChartPanel& charts);
    void add_copy_commands(QMenu& edit);
    void build_view_menu(QMenu& menu, QToolBar& toolbar, const ChartPanel& charts);
    void add_view_settings(QToolBar& toolbar);
    void build_help_menu(QMenu& menu);
    ManualWindow& show_manual();
    void show_title();

    Appearance appearance_;
    Document document_;
    FileCommands files_;
    Recovery recovery_;
    LessonPlayer player_;
    ExportCommands exports_;
    SceneTool scene_tool_;
    SettingsModel parameters_;
    SettingsModel view_settings_;
    Viewport* viewport_ = nullptr;
    PresetBrowser* presets_ = nullptr;
    MarkingBar* marking_ = nullptr;
    std::unique_ptr<DockLayout> docks_;
    Presentation* presentation_ = nullptr;
    bool free_to_close_ = false;
};

}  // namespace throng::ui
