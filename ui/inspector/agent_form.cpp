#include "inspector/agent_form.hpp"

#include "common/strings.hpp"
#include "inspector/agent_names.hpp"
#include "panels/settings_panel.hpp"
#include "widgets/actions.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace throng::ui {

AgentForm::AgentForm(Document& document)
    : document_(document),
      name_(named<QLineEdit>("name", tr("Name"))),
      add_part_(new QPushButton),
      settings_(new SettingsModel(this)) {
    arrange();
    connect(name_, &QLineEdit::editingFinished, this, &AgentForm::submit_name);
    connect(settings_, &SettingsModel::dragging, &document, &Document::set_dragging);
    connect(settings_, &SettingsModel::edited, this, [this](SettingId row, double value) {
        if (auto edit = rows_->change(row, value, fields_)) submit(std::move(*edit));
        settings_->show(rows_->values_of(fields_));
    });
    connect(settings_, &SettingsModel::group_removed, this, [this](SettingId row) {
        submit(rows_->without_part(row, fields_));
        rebuild(subject_);
    });
    connect(&document, &Document::edited_model_changed, this, &AgentForm::match_model);
    connect(&document, &Document::snapshot_changed, this, &AgentForm::refresh);
    match_model();
}

void AgentForm::arrange() {
    name_->setPlaceholderText(tr("Name"));
    add_part_->setObjectName("add_part");
    add_part_->setMenu(new QMenu(add_part_));
    add_part_->menu()->setToolTipsVisible(true);

    auto* const head = new QHBoxLayout;
    head->setContentsMargins(12, 6, 10, 0);
    head->addWidget(name_, 1);
    head->addWidget(add_part_);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(head);
    column->addWidget(new SettingsPanel(*settings_, SettingsPanel::Advanced::Shown), 1);
}

std::optional<std::size_t> AgentForm::field_of_kind(FieldKind kind) const {
    const std::vector<FieldSpec>& fields = document_.edited_model().agent_fields;
    const auto found = std::ranges::find(fields, kind, &FieldSpec::kind);
    return found != fields.end() ? std::optional<std::size_t>(found - fields.begin())
                                 : std::nullopt;
}

void AgentForm::match_model() {
    const Model& model = document_.edited_model();
    add_part_->menu()->clear();
    if (const auto field = field_of_kind(FieldKind::Parts)) {
        const FieldSpec& declared = model.agent_fields[*field];
        add_part_->setText(tr("Add %1").arg(translated(declared.label).toLower()));
        for (std::size_t index = 0; index < declared.part_kinds.size(); ++index) {
            const PartKind& kind = declared.part_kinds[index];
            add_action(*add_part_->menu(), {"add_" + to_qt(kind.key), translated(kind.label)},
                       [this, field = *field, index] { add_part(field, index); })
                ->setToolTip(translated(kind.help));
        }
    }
    fields_.clear();
    rebuild({});
}

void AgentForm::refresh() {
    if (!document_.up_to_date()) return;
    const Snapshot& snapshot = *document_.snapshot();
    fields_ = snapshot.selected_fields;
    Subject subject{snapshot.selected, listable_agents(document_.edited_model(), snapshot),
                    FieldRows::shape_of(document_.edited_model().agent_fields, fields_)};
    if (subject != subject_) rebuild(std::move(subject));
    if (!rows_) return;
    settings_->show(rows_->values_of(fields_));
    const auto field = field_of_kind(FieldKind::Name);
    const QString name = field ? to_qt(given<std::string>(fields_[*field]).value_or("")) : "";
    if (!name_->isModified() && name_->text() != name) name_->setText(name);
}

void AgentForm::rebuild(Subject subject) {
    const Model& model = document_.edited_model();
    subject_ = std::move(subject);
    subject_.shape = FieldRows::shape_of(model.agent_fields, fields_);
    const std::optional<AgentId> agent = subject_.agent;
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
    if (rows) {
        settings_->declare(rows->settings(), rows->values_of(fields_),
                           {.removable_rows = rows->part_rows()});
    } else {
        settings_->declare({}, {});
    }
    rows_ = std::move(rows);
}

void AgentForm::submit(FieldRows::Edit edit) {
    if (!subject_.agent) return;
    fields_[edit.field] = edit.value;
    document_.change_agent({*subject_.agent, edit.field, std::move(edit.value)});
}

void AgentForm::submit_name() {
    const auto field = field_of_kind(FieldKind::Name);
    if (!name_->isModified() || !field) return;
    name_->setModified(false);
    const std::string name = name_->text().trimmed().toStdString();
    submit({*field, name.empty() ? FieldValue() : name});
}

void AgentForm::add_part(std::size_t field, std::size_t kind) {
    if (!subject_.agent) return;
    Parts parts = given<Parts>(fields_[field]).value_or(Parts());
    parts.push_back(new_part(document_.edited_model().agent_fields[field], kind,
                             std::get<Vec2>(fields_.front()), document_.snapshot()->frame().stage));
    submit({field, std::move(parts)});
}

}  // namespace throng::ui
