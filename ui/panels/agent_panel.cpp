#include "panels/agent_panel.hpp"

#include "panels/settings_panel.hpp"
#include "strings.hpp"
#include "window/actions.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace throng::ui {

AgentPanel::AgentPanel(Document& document, QMenu& menu)
    : document_(document),
      chooser_(new QComboBox),
      hint_(
          new QLabel(tr("Click one in the view to edit it, or drag it. A double click adds one."))),
      add_(add_action(menu, {"add_agent", {}, {Qt::Key_A}}, [this] { Q_EMIT agent_wanted(); })),
      remove_(add_action(menu, {"remove_agent", {}, {Qt::Key_Delete}},
                         [this] { document_.remove_selected(); })),
      settings_(new SettingsModel(this)) {
    setObjectName("agent");
    chooser_->setAccessibleName(tr("Selected agent"));
    chooser_->setPlaceholderText(tr("None"));
    hint_->setWordWrap(true);
    hint_->setProperty("role", "muted");
    hint_->setContentsMargins(12, 4, 10, 0);

    auto* const top = new QHBoxLayout;
    top->setContentsMargins(12, 10, 10, 4);
    top->addWidget(chooser_, 1);
    for (const auto& [action, label] : {std::pair{add_, tr("Add")}, {remove_, tr("Remove")}}) {
        auto* const button = new QPushButton(label);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        top->addWidget(button);
    }
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(hint_);
    column->addWidget(new SettingsPanel(*settings_, SettingsPanel::Advanced::Shown), 1);

    connect(chooser_, &QComboBox::activated, this,
            [this] { document_.select(chooser_->currentData().toUInt()); });
    connect(settings_, &SettingsModel::dragging, &document, &Document::set_dragging);
    connect(settings_, &SettingsModel::edited, this, [this](SettingId row, double value) {
        document_.change_agent(rows_->change(row, value, document_.snapshot()->selected_fields));
        Values shown = settings_->values();
        shown[row] = value;
        settings_->show(shown);
    });
    connect(&document, &Document::opened, this, &AgentPanel::match_model);
    connect(&document, &Document::snapshot_changed, this, &AgentPanel::refresh);
    match_model();
}

void AgentPanel::match_model() {
    const QString noun = translated(document_.model().agent_noun);
    add_->setText(tr("&Add a %1").arg(noun));
    remove_->setText(tr("Re&move the %1").arg(noun));
    for (QAction* action : {add_, remove_})
        action->setVisible(document_.model().list_agents != nullptr);
    rebuild({});
}

void AgentPanel::refresh() {
    const Snapshot& snapshot = *document_.snapshot();
    const Subject subject{snapshot.selected, snapshot.next_id, snapshot.handles.size()};
    if (subject != subject_) rebuild(subject);
    if (rows_ && document_.up_to_date())
        settings_->show(rows_->values_of(snapshot.selected_fields));
}

void AgentPanel::rebuild(const Subject& subject) {
    const Snapshot& snapshot = *document_.snapshot();
    subject_ = subject;
    chooser_->clear();
    for (const AgentId id : listable_agents(snapshot, subject.agent))
        chooser_->addItem(to_qt(agent_name(document_.model(), id)), id);
    chooser_->setCurrentIndex(subject.agent ? chooser_->findData(*subject.agent) : -1);
    hint_->setVisible(!subject.agent);
    remove_->setEnabled(subject.agent.has_value());

    // The editors refer to the old rows until they are replaced.
    auto rows = subject.agent
                    ? std::make_unique<AgentRows>(document_.model(), snapshot, *subject.agent)
                    : nullptr;
    rows ? settings_->declare(rows->settings(), rows->values_of(snapshot.selected_fields))
         : settings_->declare({}, {});
    rows_ = std::move(rows);
}

}  // namespace throng::ui
