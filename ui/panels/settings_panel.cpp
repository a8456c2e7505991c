#include "panels/settings_panel.hpp"

#include "panels/setting_editor.hpp"
#include "strings.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

namespace throng::ui {

SettingsPanel::SettingsPanel(SettingsModel& model, Advanced advanced)
    : model_(model), advanced_(advanced) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&model, &SettingsModel::modelReset, this, &SettingsPanel::rebuild);
    rebuild();
}

QSize SettingsPanel::minimumSizeHint() const {
    return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(), 80};
}

void SettingsPanel::rebuild() {
    // The old editors must not submit a half-typed value to the new rows as they lose the keyboard.
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        field->setModified(false);
        field->clearFocus();
    }
    auto* const body = new QWidget;
    body->setObjectName("panel_body");
    auto* const column = new QVBoxLayout(body);
    column->setContentsMargins(12, 6, 10, 10);
    column->setSpacing(6);

    behind_more_.clear();
    const QList<SettingEditor*> editors = mapped_editors(model_, Arrangement::Panel, *body);
    QLabel* heading = nullptr;
    for (int row = 0; row < editors.size(); ++row) {
        const Setting& setting = model_.setting(row);
        if (!setting.group.empty() &&
            (row == 0 || setting.group != model_.setting(row - 1).group)) {
            heading = new QLabel(translated(setting.group));
            heading->setProperty("role", "heading");
            column->addWidget(heading);
            behind_more_ << heading;
        }
        column->addWidget(editors[row]);
        if (setting.level == Level::Basic || advanced_ == Advanced::Shown) {
            behind_more_.removeOne(heading);
        } else {
            behind_more_ << editors[row];
        }
    }

    if (!behind_more_.empty()) {
        auto* const more = new QPushButton(more_ ? tr("Fewer") : tr("More…"));
        more->setObjectName("more");
        column->addSpacing(2);
        column->addWidget(more);
        connect(more, &QPushButton::clicked, this, [this, more] {
            show_more(!more_);
            more->setText(more_ ? tr("Fewer") : tr("More…"));
        });
    }
    column->addStretch();
    show_more(more_);
    setWidget(body);
}

void SettingsPanel::show_more(bool more) {
    more_ = more;
    for (QWidget* widget : behind_more_) widget->setVisible(more);
}

}  // namespace throng::ui
