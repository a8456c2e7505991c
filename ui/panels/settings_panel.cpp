#include "panels/settings_panel.hpp"

#include "common/strings.hpp"
#include "panels/setting_editor.hpp"
#include "widgets/basic.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>
#include <QVBoxLayout>

namespace throng::ui {

SettingsPanel::SettingsPanel(SettingsModel& model, Advanced advanced)
    : model_(model), advanced_(advanced) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&model, &SettingsModel::modelReset, this, &SettingsPanel::rebuild);
    connect(&model, &SettingsModel::cue_changed, this, &SettingsPanel::rebuild);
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
    QWidget* heading = nullptr;
    for (int row = 0; row < editors.size(); ++row) {
        const Setting& setting = model_.setting(row);
        if (!setting.group.empty() &&
            (row == 0 || setting.group != model_.setting(row - 1).group)) {
            heading = make_heading(row);
            column->addWidget(heading);
            behind_more_ << heading;
        }
        column->addWidget(editors[row]);
        const bool is_cued = editors[row]->id() == model_.cue();
        if (is_cued) point_out(*editors[row]);
        if (is_cued || setting.level == Level::Basic || advanced_ == Advanced::Shown) {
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
    // Rows come and go as they are edited, and the panel should not jump when they do.
    const int scrolled = verticalScrollBar()->value();

    setWidget(body);
    verticalScrollBar()->setValue(scrolled);
}

void SettingsPanel::point_out(SettingEditor& editor) {
    editor.set_cued(true);
    // Once it has been laid out.
    QTimer::singleShot(0, &editor, [this, &editor] { ensureWidgetVisible(&editor); });
}

QWidget* SettingsPanel::make_heading(int row) {
    QLabel* const label = plain_label(StyleRole::Heading, translated(model_.setting(row).group));
    if (row >= model_.context().removable_rows) return label;

    QToolButton* const remove = icon_button("close", tr("Remove %1").arg(label->text()));
    remove->setObjectName("remove_group");
    remove->setIconSize({12, 12});
    // Queued, because the answer deletes the button.
    connect(
        remove, &QToolButton::clicked, remove, [this, row] { Q_EMIT model_.group_removed(row); },
        Qt::QueuedConnection);
    auto* const heading = new QWidget;
    auto* const line = new QHBoxLayout(heading);
    line->setContentsMargins({});
    line->addWidget(label, 1);
    line->addWidget(remove, 0, Qt::AlignBottom);
    return heading;
}

void SettingsPanel::show_more(bool more) {
    more_ = more;
    for (QWidget* widget : behind_more_) widget->setVisible(more);
}

}  // namespace throng::ui
