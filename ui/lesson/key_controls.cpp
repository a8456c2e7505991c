#include "lesson/key_controls.hpp"

#include "common/strings.hpp"
#include "panels/setting_editor.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

namespace throng::ui {

KeyControls::KeyControls(Document& document, const LessonPlayer& player, SettingsModel& parameters)
    : document_(document), player_(player), parameters_(parameters) {
    setObjectName("key_controls");
    (new QVBoxLayout(this))->setContentsMargins(10, 4, 10, 4);
    connect(&player, &LessonPlayer::changed, this, &KeyControls::refresh);
    connect(&player, &LessonPlayer::page_loaded, this, &KeyControls::take_keyboard);
    connect(&document, &Document::view_changed, this, &KeyControls::refresh);
    connect(&parameters, &SettingsModel::modelReset, this, [this] {
        shown_ = {};
        rebuild();
        refresh();
    });
    rebuild();
    refresh();
}

void KeyControls::set_shows_pinned(bool shows) {
    shows_pinned_ = shows;
    refresh();
}

void KeyControls::refresh() {
    // While a new model is being announced, the rows may still be the old one's.
    if (!parameters_.shows(document_.model().parameters)) return;
    Choice wanted;
    if (const auto cue = player_.cue()) wanted.cue = cue->parameter;
    if (const auto act = player_.act()) wanted.action = act->action;
    if (shows_pinned_) wanted.pinned = document_.view().pinned;
    if (std::exchange(shown_, wanted) != wanted) rebuild();
}

void KeyControls::rebuild() {
    // A half-typed value must not reach the new rows as its field loses the keyboard.
    for (QLineEdit* field : findChildren<QLineEdit*>()) field->setModified(false);
    delete body_;
    body_ = new QWidget;
    auto* const column = new QVBoxLayout(body_);
    column->setContentsMargins({});
    const auto is_wanted = [this](SettingId id) {
        return id == shown_.cue || std::ranges::count(shown_.pinned, id) > 0;
    };
    for (SettingEditor* editor :
         mapped_editors(parameters_, Arrangement::Panel, *body_, is_wanted)) {
        editor->set_cued(editor->id() == shown_.cue);
        column->addWidget(editor);
    }
    if (const auto id = shown_.action) {
        const Action& action = document_.model().actions[*id];
        auto* const button = new QPushButton(
            tr("%1 (%2)").arg(translated(action.label), QChar(action.shortcut).toUpper()));
        button->setToolTip(plain_tooltip(translated(action.help)));
        set_role(*button, StyleRole::Cue);
        connect(button, &QPushButton::clicked, this, [this, id] { document_.act(*id); });
        column->addWidget(button);
    }
    layout()->addWidget(body_);
    body_->show();
    setVisible(column->count() > 0);
}

/// So that the arrow keys work it at once. Buttons are left alone, because they would take Space.
void KeyControls::take_keyboard() {
    for (const SettingEditor* editor : findChildren<SettingEditor*>()) {
        if (editor->id() != shown_.cue) continue;
        if (auto* const slider = editor->findChild<QSlider*>()) slider->setFocus();
        if (auto* const box = editor->findChild<QComboBox*>()) box->setFocus();
    }
}

}  // namespace throng::ui
