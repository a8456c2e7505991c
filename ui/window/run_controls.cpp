#include "window/run_controls.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "experiment/overrides.hpp"
#include "text/numbers.hpp"
#include "widgets/actions.hpp"
#include "widgets/basic.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QToolBar>

#include <limits>

namespace throng::ui {

RunControls::RunControls(Document& document, QMenu& menu, QToolBar& toolbar)
    : document_(document), menu_(menu), toolbar_(toolbar) {
    play_ = add_action(menu, {"play", {}, {Qt::Key_Space}, {}, tr("Play or pause")},
                       [this] { document_.set_playing(!document_.playing()); });
    toolbar.addActions(
        {play_,
         add_action(menu,
                    {"step_back",
                     tr("Step &Back"),
                     {Qt::Key_Comma, Qt::Key_Less},
                     "step-back",
                     tr("Go back one step")},
                    [this] { document_.seek(std::max<Step>(0, document_.sought_step() - 1)); }),
         add_action(
             menu,
             {"step", tr("S&tep"), {Qt::Key_Period, Qt::Key_Greater}, "step", tr("Take one step")},
             [this] { document_.step_once(); }),
         add_action(menu,
                    {"restart",
                     tr("&Restart"),
                     {Qt::Key_R},
                     "restart",
                     tr("Restart with the parameters as they are now")},
                    [this] { document_.restart(); }),
         add_action(menu,
                    {"replay",
                     tr("Repla&y"),
                     {tr("Shift+R")},
                     "replay",
                     tr("Replay from the start, with every change made on the way")},
                    [this] { document_.replay(); })});
    add_action(menu, {"cancel", tr("&Cancel Step or Replay"), {tr("Ctrl+.")}},
               [this] { document_.cancel(); });
    toolbar.addSeparator();
    add_speed();
    add_seed();
    add_memory_choices();
    menu.addSeparator();
    end_of_menu_ = menu.addSeparator();
    toolbar.addSeparator();
    end_of_model_actions_ = toolbar.addSeparator();

    connect(&document, &Document::edited_model_changed, this, &RunControls::list_model_actions);
    connect(&document, &Document::playing_changed, this, &RunControls::show_playing);
    connect(&document, &Document::snapshot_changed, this, &RunControls::show_seed);
    list_model_actions();
    show_playing();
    show_seed();
}

void RunControls::add_speed() {
    auto* const speed = named<QComboBox>("speed", tr("Speed"));
    speed->setToolTip(tr("How fast the run is shown. The steps themselves are the same."));
    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
        speed->addItem(tr("%1×").arg(factor), factor);
    speed->addItem(tr("Fastest"), std::numeric_limits<double>::infinity());
    const auto show = [this, speed] {
        const double factor = document_.view().speed;
        const QSignalBlocker quiet(speed);
        speed->setPlaceholderText(tr("%1×").arg(factor));
        speed->setCurrentIndex(speed->findData(factor));
    };
    show();
    connect(&document_, &Document::opened, speed, show);
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { document_.set_speed(speed->currentData().toDouble()); });
    toolbar_.addWidget(new QLabel(tr("Speed")));
    toolbar_.addWidget(speed);
}

void RunControls::add_seed() {
    seed_ = named<QLineEdit>("seed", tr("Seed"));
    seed_->setToolTip(tr("The same seed gives the same run. Changing it restarts."));
    seed_->setFixedSize(seed_->fontMetrics().horizontalAdvance("000000") + 16,
                        seed_->fontMetrics().height() + 10);
    connect(seed_, &QLineEdit::editingFinished, this, &RunControls::submit_seed);
    auto* const label = new QLabel(tr("Seed"));
    label->setIndent(8);
    toolbar_.addWidget(label);
    toolbar_.addWidget(seed_);
    // Short enough to read out to a class.
    const auto roll = [this] {
        document_.restart(QRandomGenerator::global()->bounded(1, 100'000));
    };
    toolbar_.addAction(add_action(
        menu_, {"roll", tr("&New Seed"), {Qt::Key_N}, "dice", tr("Restart from a new seed")},
        roll));
}

void RunControls::add_memory_choices() {
    QMenu& choices = *menu_.addMenu(tr("&Memory for Rewinding"));
    auto* const group = new QActionGroup(&choices);
    for (const std::size_t megabytes : {64, 256, 1024, 4096}) {
        const ActionText text{
            QString("rewind_%1").arg(megabytes),
            tr("%1 MB").arg(to_qt(grouped(static_cast<std::int64_t>(megabytes))))};
        QAction* const action = group->addAction(add_action(
            choices, text, [this, megabytes] { document_.set_rewind_megabytes(megabytes); }));
        action->setCheckable(true);
        action->setChecked(megabytes == Document::rewind_megabytes());
    }
}

void RunControls::list_model_actions() {
    qDeleteAll(std::exchange(model_actions_, {}));
    const std::vector<Action>& actions = document_.edited_model().actions;
    for (ActionId id = 0; id < actions.size(); ++id) {
        const Action& action = actions[id];
        const ActionText text{to_qt(action.key),
                              translated(action.label),
                              {QKeySequence(action.shortcut)},
                              {},
                              translated(action.help)};
        model_actions_ << add_action(menu_, text, [this, id] { document_.act(id); });
    }
    if (document_.edited_model().has_end) {
        model_actions_ << add_action(
            menu_,
            {"run_to_end",
             tr("Run to the &end"),
             {Qt::Key_E},
             {},
             tr("Finish at once, or give up after %1 s").arg(longest_wait_for_end)},
            [this] { document_.run_to_end(); });
    }
    const std::size_t charts = document_.edits_first_model() ? document_.model().charts.size() : 0;
    for (ChartId id = 0; id < charts; ++id) {
        if (!std::holds_alternative<ResponseChart>(document_.model().charts[id].content)) continue;
        model_actions_ << add_action(
            menu_,
            {"trace",
             tr("Trace the cur&ve"),
             {Qt::Key_T},
             {},
             tr("Step through the values at high speed, settling at each")},
            [this, id] { document_.trace_curve(id); });
    }
    menu_.insertActions(end_of_menu_, model_actions_);
    toolbar_.insertActions(end_of_model_actions_, model_actions_);
    end_of_model_actions_->setVisible(!model_actions_.empty());
}

void RunControls::show_playing() {
    play_->setText(document_.playing() ? tr("&Pause") : tr("&Play"));
    play_->setIcon(icon(document_.playing() ? "pause" : "play"));
}

void RunControls::show_seed() {
    const QString seed = QString::number(document_.snapshot()->start.seed);
    if (!seed_->isModified() && seed_->text() != seed) seed_->setText(seed);
}

void RunControls::submit_seed() {
    if (seed_->isModified()) {
        seed_->setModified(false);
        try {
            document_.restart(parse_seed(seed_->text().toStdString()));
        } catch (const InputError& error) {
            document_.refuse(error);
            show_seed();
        }
    }
    if (seed_->hasFocus()) Q_EMIT finished_typing();
}

}  // namespace throng::ui
