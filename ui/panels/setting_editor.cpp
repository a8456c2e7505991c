#include "panels/setting_editor.hpp"

#include "common/strings.hpp"
#include "panels/number_editor.hpp"
#include "widgets/basic.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDataWidgetMapper>
#include <QHBoxLayout>
#include <QLabel>

namespace throng::ui {
namespace {

class SwitchEditor : public SettingEditor {
public:
    SwitchEditor(SettingsModel& model, int row)
        : SettingEditor(model, row), box_(new QCheckBox(label())) {
        make_accessible(*box_);
        auto* const line = new QHBoxLayout(this);
        line->setContentsMargins({});
        line->addWidget(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { submit(on ? 1 : 0); });
    }

private:
    void refresh() override { box_->setChecked(value() != 0); }

    QCheckBox* box_;
};

class ChoiceEditor : public SettingEditor {
public:
    ChoiceEditor(SettingsModel& model, int row) : SettingEditor(model, row), box_(new QComboBox) {
        for (const Option& option : setting().options) box_->addItem(translated(option.label));
        make_accessible(*box_);
        auto* const line = new QHBoxLayout(this);
        line->setContentsMargins({});
        line->addWidget(new QLabel(label()), 1);
        line->addWidget(box_);
        connect(box_, &QComboBox::activated, this, [this](int option) { submit(option); });
    }

private:
    void refresh() override { box_->setCurrentIndex(static_cast<int>(value())); }

    QComboBox* box_;
};

}  // namespace

SettingEditor::SettingEditor(SettingsModel& model, int row) : model_(model), row_(row) {
    setObjectName(to_qt(setting().key));
    setToolTip(model.index(row).data(Qt::ToolTipRole).toString());
    setEnabled(model.flags(model.index(row)).testFlag(Qt::ItemIsEnabled));
}

SettingEditor* SettingEditor::create(SettingsModel& model, int row, Arrangement arrangement) {
    switch (model.setting(row).kind) {
        case Kind::Switch: return new SwitchEditor(model, row);
        case Kind::Choice: return new ChoiceEditor(model, row);
        case Kind::Real:
        case Kind::Whole: break;
    }
    return new NumberEditor(model, row, arrangement);
}

void SettingEditor::show_value(double value) {
    value_ = value;
    refresh();
}

void SettingEditor::submit(double value) {
    model_.setData(model_.index(row_), value);
    // If it was refused, nothing else puts the control back.
    refresh();
}

void SettingEditor::set_cued(bool cued) {
    setAttribute(Qt::WA_StyledBackground, cued);
    set_role(*this, cued ? StyleRole::Cue : StyleRole::Plain);
    setContentsMargins(cued ? QMargins(7, 4, 5, 4) : QMargins());
}

void SettingEditor::make_accessible(QWidget& control) const {
    control.setAccessibleName(label());
    control.setAccessibleDescription(
        model_.index(row_).data(Qt::AccessibleDescriptionRole).toString());
}

QList<SettingEditor*> mapped_editors(SettingsModel& model, Arrangement arrangement, QObject& owner,
                                     const std::function<bool(SettingId)>& wanted) {
    auto* const mapper = new QDataWidgetMapper(&owner);
    mapper->setOrientation(Qt::Vertical);
    mapper->setSubmitPolicy(QDataWidgetMapper::ManualSubmit);
    mapper->setModel(&model);
    QList<SettingEditor*> editors;
    for (int row = 0; row < model.rowCount(); ++row) {
        if (wanted && !wanted(row)) continue;
        editors << SettingEditor::create(model, row, arrangement);
        mapper->addMapping(editors.back(), row, "value");
        // The mapper's delegate would take Tab and Escape as the end of an edit in a table.
        editors.back()->removeEventFilter(mapper->itemDelegate());
    }
    mapper->toFirst();
    return editors;
}

}  // namespace throng::ui
