#include "window/presentation.hpp"

#include "panels/choice_menu.hpp"
#include "widgets/actions.hpp"
#include "window/blank_screen.hpp"

#include <QAbstractScrollArea>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>

namespace throng::ui {
namespace {

/// Type is sized by the screen, since a projector's pixels say nothing of how far away it is read.
constexpr int lines_on_a_screen = 40;

QString large_type(const QScreen& screen) {
    const double pixels = std::max(screen.size().height() / lines_on_a_screen, 16);
    // In points, by which Markdown spaces its paragraphs.
    const double points = pixels * 72 / screen.logicalDotsPerInchY();
    return QString(
               "QDockWidget *, #stage *, #stage #caption_row * { font-size: %1pt; } #lesson "
               "#lesson_title { font-size: "
               "%2pt; } #agent * { font-size: %3pt; }")
        .arg(points)
        .arg(1.25 * points)
        .arg(0.9 * points);
}

}  // namespace

Presentation::Presentation(QMainWindow& window, Document& document, DockLayout& docks, QMenu& menu)
    : QObject(&window),
      window_(window),
      document_(document),
      docks_(docks),
      toggle_(add_action(menu,
                         {"present", tr("Pre&sent"), {Qt::Key_F11, Qt::Key_F5, tr("Shift+F5")}},
                         [this](bool on) { set_on(on); })),
      leave_(new QAction(this)) {
    toggle_->setCheckable(true);
    connect(this, &Presentation::changed, new BlankScreen(window, document),
            &BlankScreen::set_armed);
    leave_->setShortcut(Qt::Key_Escape);
    leave_->setEnabled(false);
    connect(leave_, &QAction::triggered, this, [this] { set_on(false); });
    window.addAction(leave_);

    QMenu* const pins = menu.addMenu(tr("Pi&n for Presenting"));
    const auto list_pins = [this, pins] {
        list_choices(*pins, "pin_", document_.model().parameters, document_, &View::pinned,
                     &Document::set_pinned);
    };
    connect(&document, &Document::opened, this, list_pins);
    list_pins();
    for (const auto signal : {&Document::opened, &Document::view_changed, &Document::lesson_changed,
                              &Document::snapshot_changed})
        connect(&document, signal, this, &Presentation::choose_panels);
}

void Presentation::set_on(bool on) {
    if (on == is_on()) return;
    toggle_->setChecked(on);
    leave_->setEnabled(on);
    const std::optional<Qt::WindowStates> before =
        std::exchange(before_, on ? std::optional(window_.windowState()) : std::nullopt);
    if (on) docks_.begin_presenting();
    show_chrome(!on);
    window_.setStyleSheet(on ? large_type(*window_.screen()) : QString());
    if (!on) {
        // Qt leaves a viewport in the font of a style sheet that has gone.
        for (const auto* const area : window_.findChildren<QAbstractScrollArea*>())
            area->viewport()->setFont(QFont());
    }
    Q_EMIT changed(on);
    window_.setWindowState(before.value_or(Qt::WindowFullScreen));
    if (on) {
        choose_panels();
    } else {
        docks_.end_presenting();
    }
}

void Presentation::show_chrome(bool shown) {
    // A hidden menu's keys work only if the window itself holds the menu.
    window_.addActions(window_.menuBar()->actions());
    window_.menuBar()->setVisible(shown);
    window_.statusBar()->setVisible(shown);
    window_.findChild<QToolBar*>("toolbar")->setVisible(shown);
}

void Presentation::choose_panels() {
    if (!is_on()) return;
    const Lesson& lesson = document_.lesson();
    const View& view = document_.view();
    docks_.present({.lesson = !document_.notes().empty() || !lesson.pages.empty() ||
                              !view.pinned.empty() || lesson.hide_answers,
                    .inspector = document_.snapshot()->selected.has_value(),
                    .charts = !view.charts.empty()});
}

}  // namespace throng::ui
