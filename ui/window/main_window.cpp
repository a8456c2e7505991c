#include "window/main_window.hpp"

#include "charts/chart_panel.hpp"
#include "experiment/parameters_json.hpp"
#include "panels/agent_panel.hpp"
#include "panels/notes_panel.hpp"
#include "panels/preset_browser.hpp"
#include "panels/setting_editor.hpp"
#include "panels/settings_panel.hpp"
#include "scene/scene_panel.hpp"
#include "viewport/caption.hpp"
#include "viewport/legend_strip.hpp"
#include "viewport/viewport.hpp"
#include "window/actions.hpp"
#include "window/banner.hpp"
#include "window/run_controls.hpp"
#include "window/status_line.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QClipboard>
#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QToolBar>

namespace throng::ui {
namespace {

constexpr double zoom_per_key = 1.25;

std::vector<std::optional<std::string_view>> moot_parameters(const Start& start) {
    std::vector<std::optional<std::string_view>> reasons(start.parameters.size());
    for (SettingId id = 0; id < reasons.size(); ++id) reasons[id] = why_moot(start, id);
    return reasons;
}

/// The one file that is being dragged; empty for anything else.
QString dragged_file(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow(const Loaded& loaded, const Preset* preset, const QString& path)
    : document_(loaded, path), files_(document_, *this), scene_tool_(document_) {
    setAcceptDrops(true);
    connect_settings();
    build_stage();

    auto* const presets = new PresetBrowser;
    presets->mark(preset);
    connect(presets, &PresetBrowser::chosen, &files_, &FileCommands::open_preset);
    connect(&files_, &FileCommands::source_changed, presets, &PresetBrowser::mark);
    auto* const charts = new ChartPanel(document_, appearance_);
    auto* const edit = new QMenu(tr("&Edit"), this);
    auto* const agent = new AgentPanel(document_, *edit);
    connect(agent, &AgentPanel::agent_wanted, viewport_, &Viewport::add_agent_in_view);
    auto* const scene = new QMenu(tr("&Scene"), this);
    docks_ = std::make_unique<DockLayout>(
        *this,
        DockLayout::Panels{
            .presets = presets,
            .notes = new NotesPanel(document_),
            .parameters = new SettingsPanel(parameters_, SettingsPanel::Advanced::BehindMore),
            .display = new SettingsPanel(view_settings_, SettingsPanel::Advanced::Shown),
            .agent = agent,
            .scene = new ScenePanel(document_, scene_tool_, *scene),
            .charts = charts});

    QToolBar* const toolbar = addToolBar(tr("Toolbar"));
    toolbar->setObjectName("toolbar");
    toolbar->setMovable(false);
    toolbar->setIconSize({18, 18});
    toolbar->toggleViewAction()->setVisible(false);
    build_menus(*edit, *scene, *toolbar, *charts);

    connect(&document_, &Document::file_state_changed, this, &MainWindow::show_title);
    show_title();
    FileCommands::remember(path);
    docks_->restore();
    const auto offer_panels = [this, scene] {
        docks_->offer_panels_for(document_.model());
        scene->menuAction()->setVisible(!document_.model().features.empty());
    };
    connect(&document_, &Document::opened, this, offer_panels);
    connect(&document_, &Document::agent_selected, this, [this] { docks_->raise_agent_panel(); });
    connect(&scene_tool_, &SceneTool::changed, this, [this] {
        if (scene_tool_.pen() != nullptr || scene_tool_.selected() != nullptr)
            docks_->raise_scene_panel();
    });
    offer_panels();
    viewport_->setFocus();
}

/// The widgets refer to the members, so they must go first.
MainWindow::~MainWindow() {
    hide();
    document_.disconnect();
    scene_tool_.disconnect();
    while (auto* const child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::connect_settings() {
    const auto declare = [this] {
        parameters_.declare(document_.model().parameters, document_.parameters(),
                            {.moot = moot_parameters(document_.snapshot()->start)});
        view_settings_.declare(document_.model().view_settings, document_.view().settings);
    };
    declare();
    connect(&document_, &Document::opened, this, declare);
    connect(&document_, &Document::snapshot_changed, this, [this, declare] {
        if (parameters_.context().moot != moot_parameters(document_.snapshot()->start)) declare();
        parameters_.show_landmarks(document_.snapshot()->landmarks);
    });
    connect(&document_, &Document::parameters_changed, this,
            [this] { parameters_.show(document_.parameters()); });
    connect(&document_, &Document::view_changed, this,
            [this] { view_settings_.show(document_.view().settings); });
    connect(&parameters_, &SettingsModel::edited, &document_, &Document::set_parameter);
    connect(&view_settings_, &SettingsModel::edited, &document_, &Document::set_view_setting);
    for (const SettingsModel* model : {&parameters_, &view_settings_}) {
        connect(model, &SettingsModel::dragging, &document_, &Document::set_dragging);
    }
}

void MainWindow::build_stage() {
    viewport_ = new Viewport(document_, scene_tool_, appearance_);
    auto* const over_viewport = new QVBoxLayout(viewport_);
    over_viewport->setContentsMargins(24, 18, 24, 0);
    over_viewport->addWidget(new Banner(document_));
    over_viewport->addStretch(1);

    auto* const legend = new LegendStrip(appearance_);
    auto* const status = new StatusLine(document_);
    setStatusBar(status);
    connect(
        viewport_, &Viewport::painted, legend,
        [this, legend, status](double share_of_agents) {
            legend->describe(document_.snapshot()->frame, viewport_->projection().scale,
                             share_of_agents);
            status->count_frame();
        },
        Qt::QueuedConnection);

    setCentralWidget(new QWidget);
    auto* const column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new Caption(document_));
    column->addWidget(viewport_, 1);
    column->addWidget(legend);
}

void MainWindow::build_menus(QMenu& edit, QMenu& scene, QToolBar& toolbar,
                             const ChartPanel& charts) {
    QMenu& file = *menuBar()->addMenu(tr("&File"));
    files_.populate(file);
    file.addSeparator();
    add_action(file, {"quit", tr("&Quit"), {tr("Ctrl+Q")}}, [this] { close(); });

    menuBar()->addMenu(&edit);
    QAction* const undo = document_.undo_stack().createUndoAction(&edit, tr("&Undo"));
    QAction* const redo = document_.undo_stack().createRedoAction(&edit, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    edit.insertActions(edit.insertSeparator(edit.actions().front()), {undo, redo});
    add_copy_commands(edit);
    menuBar()->addMenu(&scene);

    auto* const run = new RunControls(document_, *menuBar()->addMenu(tr("&Run")), toolbar);
    run->setParent(&toolbar);
    connect(run, &RunControls::finished_typing, viewport_, qOverload<>(&QWidget::setFocus));
    build_view_menu(*menuBar()->addMenu(tr("&View")), toolbar, charts);

    add_action(*menuBar()->addMenu(tr("&Help")), {"about", tr("&About Throng")}, [this] {
        QMessageBox::about(this, tr("About Throng"),
                           tr("Throng %1\n\nA lab for crowds that run by local rules.\nEvery run "
                              "repeats bit for bit.")
                               .arg(THRONG_VERSION));
    });
}

void MainWindow::add_copy_commands(QMenu& edit) {
    edit.addSeparator();
    QMenu& copy = *edit.addMenu(tr("&Copy Parameters"));
    for (const auto& [unit, text] :
         {std::pair{TimeUnit::Second, ActionText{"copy_per_second", tr("As JSON, per &Second")}},
          {TimeUnit::Frame, ActionText{"copy_per_frame", tr("As JSON, per &Frame")}}}) {
        add_action(copy, text, [this, unit = unit] {
            QGuiApplication::clipboard()->setText(
                to_qt(parameters_as_json(document_.model(), document_.parameters(), unit)));
        });
    }
}

void MainWindow::build_view_menu(QMenu& menu, QToolBar& toolbar, const ChartPanel& charts) {
    QAction* const fit =
        add_action(menu, {"fit", tr("&Fit"), {Qt::Key_F}, "fit", tr("Fit the view")},
                   [this] { viewport_->fit(); });
    QAction* const follow = add_action(menu,
                                       {"follow",
                                        tr("F&ollow"),
                                        {tr("Shift+F")},
                                        "follow",
                                        tr("Keep the crowd in the middle of the view")},
                                       [this](bool on) { viewport_->set_following(on); });
    follow->setCheckable(true);
    for (const auto signal : {&Document::view_changed, &Document::snapshot_changed}) {
        connect(&document_, signal, follow,
                [this, follow] { follow->setChecked(viewport_->following()); });
    }
    add_action(menu, {"zoom_in", tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal}},
               [this] { viewport_->zoom(zoom_per_key); });
    add_action(menu, {"zoom_out", tr("&Zoom Out"), {Qt::Key_Minus}},
               [this] { viewport_->zoom(1 / zoom_per_key); });
    toolbar.addActions({fit, follow});
    toolbar.addSeparator();
    add_view_settings(toolbar);

    menu.addSeparator();
    menu.addMenu(charts.menu());
    menu.addMenu(tr("&Panels"))->addActions(docks_->toggles());
    add_action(menu, {"reset_layout", tr("&Reset Layout")}, [this] { docks_->arrange_as_new(); });
    menu.addSeparator();
    auto* const themes = new QActionGroup(&menu);
    for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
        const ActionText text = theme->is_dark ? ActionText{"dark", tr("&Dark Theme")}
                                               : ActionText{"light", tr("&Light Theme")};
        QAction* const action = themes->addAction(
            add_action(menu, text, [this, theme] { appearance_.choose(*theme); }));
        action->setCheckable(true);
        action->setChecked(theme == &appearance_.theme());
    }
}

/// The basic view settings, repeated from the Display panel.
void MainWindow::add_view_settings(QToolBar& toolbar) {
    auto* const holder = new QWidget;
    auto* const outer = new QHBoxLayout(holder);
    outer->setContentsMargins({});
    toolbar.addWidget(holder);
    const auto rebuild = [this, holder, outer] {
        delete holder->findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly);
        auto* const editors = new QWidget;
        auto* const row = new QHBoxLayout(editors);
        row->setContentsMargins({});
        row->setSpacing(14);
        const auto is_basic = [](const Setting& setting) { return setting.level == Level::Basic; };
        for (SettingEditor* editor :
             mapped_editors(view_settings_, Arrangement::Toolbar, *editors, is_basic))
            row->addWidget(editor);
        row->addStretch(1);
        outer->addWidget(editors);
    };
    connect(&view_settings_, &SettingsModel::modelReset, holder, rebuild);
    rebuild();
}

void MainWindow::show_title() {
    // Qt takes [*] as the place for the modified mark, and [*][*] as the text [*].
    setWindowTitle(tr("%1[*] – Throng").arg(files_.name().replace("[*]", "[*][*]")));
    setWindowModified(document_.modified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (free_to_close_ || !document_.modified()) {
        docks_->save();
        return;
    }
    event->ignore();
    files_.when_safe_to_leave([this] {
        free_to_close_ = true;
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (dragged_file(*event).isEmpty()) return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    files_.take_file(dragged_file(*event));
}

}  // namespace throng::ui
