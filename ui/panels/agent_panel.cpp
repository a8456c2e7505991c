#include "panels/agent_panel.hpp"

#include "panels/settings_panel.hpp"
#include "strings.hpp"
#include "text/spelling.hpp"
#include "window/actions.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace throng::ui {
namespace {

constexpr std::size_t most_listed = 500;

/// As "Runner".
QString capitalised_noun(const Model& model) {
    const QString noun = translated(model.agent_noun);
    return noun.left(1).toUpper() + noun.mid(1);
}

/// The first few hundred, the selected one, and those that it names.
std::vector<NamedAgent> listable_agents(const Model& model, const Snapshot& snapshot) {
    std::vector<double> wanted{static_cast<double>(snapshot.selected.value_or(0))};
    for_each_leaf(std::span(model.agent_fields), snapshot.selected_fields,
                  [&](const FieldSpec& field, const FieldValue& value) {
                      if (may_name_an_agent(field))
                          wanted.push_back(given<double>(value).value_or(0));
                  });
    const std::string noun = capitalised_noun(model).toStdString();
    std::vector<NamedAgent> agents;
    for (const Handle& handle : snapshot.handles) {
        if (agents.size() >= most_listed && std::ranges::count(wanted, handle.id) == 0) continue;
        const auto named = snapshot.names.find(handle.id);
        agents.push_back({handle.id, named != snapshot.names.end()
                                         ? excerpt(named->second)
                                         : noun + ' ' + std::to_string(handle.id)});
    }
    return agents;
}

}  // namespace

AgentPanel::AgentPanel(Document& document, QMenu& menu)
    : document_(document),
      chooser_(new QComboBox),
      hint_(
          new QLabel(tr("Click one in the view to edit it, or drag it. A double click adds one."))),
      name_(new QLineEdit),
      add_part_(new QPushButton),
      add_(add_action(menu, {"add_agent", {}, {Qt::Key_A}}, [this] { Q_EMIT agent_wanted(); })),
      remove_(add_action(menu, {"remove_agent", {}, {Qt::Key_Delete}},
                         [this] { document_.remove_selected(); })),
      settings_(new SettingsModel(this)) {
    setObjectName("agent");
    arrange();
    connect(chooser_, &QComboBox::activated, this,
            [this] { document_.select(chooser_->currentData().toUInt()); });
    connect(name_, &QLineEdit::editingFinished, this, &AgentPanel::submit_name);
    connect(settings_, &SettingsModel::dragging, &document, &Document::set_dragging);
    connect(settings_, &SettingsModel::edited, this, [this](SettingId row, double value) {
        if (auto edit = rows_->change(row, value, fields_)) submit(std::move(*edit));
        settings_->show(rows_->values_of(fields_));
    });
    connect(settings_, &SettingsModel::group_removed, this, [this](SettingId row) {
        submit(rows_->without_part(row, fields_));
        rebuild(subject_);
    });
    connect(&document, &Document::opened, this, &AgentPanel::match_model);
    connect(&document, &Document::snapshot_changed, this, &AgentPanel::refresh);
    match_model();
}

void AgentPanel::arrange() {
    chooser_->setAccessibleName(tr("Selected agent"));
    chooser_->setPlaceholderText(tr("None"));
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    hint_->setWordWrap(true);
    hint_->setProperty("role", "muted");
    name_->setObjectName("name");
    name_->setAccessibleName(tr("Name"));
    name_->setPlaceholderText(tr("Name"));
    add_part_->setObjectName("add_part");
    add_part_->setMenu(new QMenu(add_part_));
    add_part_->menu()->setToolTipsVisible(true);

    auto* const top = new QHBoxLayout;
    top->addWidget(chooser_, 1);
    for (const auto& [action, label] : {std::pair{add_, tr("Add")}, {remove_, tr("Remove")}}) {
        auto* const button = new QPushButton(label);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        top->addWidget(button);
    }
    auto* const second = new QHBoxLayout;
    second->addWidget(name_, 1);
    second->addWidget(add_part_);
    auto* const head = new QVBoxLayout;
    head->setContentsMargins(12, 10, 10, 0);
    head->addLayout(top);
    head->addLayout(second);
    head->addWidget(hint_);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(head);
    column->addWidget(new SettingsPanel(*settings_, SettingsPanel::Advanced::Shown), 1);
}

std::optional<std::size_t> AgentPanel::field_of_kind(FieldKind kind) const {
    const std::vector<FieldSpec>& fields = document_.model().agent_fields;
    const auto found = std::ranges::find(fields, kind, &FieldSpec::kind);
    return found != fields.end() ? std::optional<std::size_t>(found - fields.begin())
                                 : std::nullopt;
}

void AgentPanel::match_model() {
    const Model& model = document_.model();
    const QString noun = translated(model.agent_noun);
    add_->setText(tr("&Add a %1").arg(noun));
    remove_->setText(tr("Re&move the %1").arg(noun));
    for (QAction* action : {add_, remove_}) action->setVisible(model.list_agents != nullptr);

    add_part_->menu()->clear();
    if (const auto field = field_of_kind(FieldKind::Parts)) {
        const FieldSpec& declared = model.agent_fields[*field];
        add_part_->setText(tr("Add %1").arg(translated(declared.label).toLower()));
        for (std::size_t index = 0; index < declared.part_kinds->size(); ++index) {
            const PartKind& kind = (*declared.part_kinds)[index];
            add_action(*add_part_->menu(), {"add_" + to_qt(kind.key), translated(kind.label)},
                       [this, field = *field, index] { add_part(field, index); })
                ->setToolTip(translated(kind.help));
        }
    }
    fields_.clear();
    rebuild({});
}

void AgentPanel::refresh() {
    if (!document_.up_to_date()) return;
    const Snapshot& snapshot = *document_.snapshot();
    fields_ = snapshot.selected_fields;
    Subject subject{snapshot.selected, listable_agents(document_.model(), snapshot),
                    FieldRows::shape_of(document_.model().agent_fields, fields_)};
    if (subject != subject_) rebuild(std::move(subject));
    if (!rows_) return;
    settings_->show(rows_->values_of(fields_));
    const auto field = field_of_kind(FieldKind::Name);
    const QString name = field ? to_qt(given<std::string>(fields_[*field]).value_or("")) : "";
    if (!name_->isModified() && name_->text() != name) name_->setText(name);
}

void AgentPanel::rebuild(Subject subject) {
    const Model& model = document_.model();
    subject_ = std::move(subject);
    subject_.shape = FieldRows::shape_of(model.agent_fields, fields_);
    const std::optional<AgentId> agent = subject_.agent;
    chooser_->clear();
    for (const auto& [id, name] : subject_.everyone) chooser_->addItem(to_qt(name), id);
    chooser_->setCurrentIndex(agent ? chooser_->findData(*agent) : -1);
    hint_->setVisible(!agent);
    remove_->setEnabled(agent.has_value());
    name_->setModified(false);
    name_->setVisible(agent && field_of_kind(FieldKind::Name));
    add_part_->setVisible(agent && field_of_kind(FieldKind::Parts));

    std::vector<NamedAgent> others = subject_.everyone;
    std::erase_if(others, [&](const NamedAgent& other) { return other.id == agent; });
    // The editors refer to the old rows until they are replaced.
    auto rows = agent ? std::make_unique<FieldRows>(model.agent_fields, fields_, std::move(others),
                                                    document_.snapshot()->frame().stage,
                                                    capitalised_noun(model).toStdString())
                      : nullptr;
    rows ? settings_->declare(rows->settings(), rows->values_of(fields_),
                              {.removable_rows = rows->part_rows()})
         : settings_->declare({}, {});
    rows_ = std::move(rows);
}

void AgentPanel::submit(FieldRows::Edit edit) {
    if (!subject_.agent) return;
    fields_[edit.field] = edit.value;
    document_.change_agent({*subject_.agent, edit.field, std::move(edit.value)});
}

void AgentPanel::submit_name() {
    const auto field = field_of_kind(FieldKind::Name);
    if (!name_->isModified() || !field) return;
    name_->setModified(false);
    const std::string name = name_->text().trimmed().toStdString();
    submit({*field, name.empty() ? FieldValue() : name});
}

void AgentPanel::add_part(std::size_t field, std::size_t kind) {
    if (!subject_.agent) return;
    Parts parts = given<Parts>(fields_[field]).value_or(Parts());
    parts.push_back(new_part(document_.model().agent_fields[field], kind,
                             std::get<Vec2>(fields_.front()), document_.snapshot()->frame().stage));
    submit({field, std::move(parts)});
}

}  // namespace throng::ui
