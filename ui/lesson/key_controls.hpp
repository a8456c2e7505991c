#pragma once

#include "document/lesson_player.hpp"
#include "panels/settings_model.hpp"

#include <QWidget>

namespace throng::ui {

/// The few controls that matter now: the page's own, and while presenting the pinned ones.
class KeyControls : public QWidget {
    Q_OBJECT

public:
    KeyControls(Document& document, const LessonPlayer& player, SettingsModel& parameters);

    void set_shows_pinned(bool shows);

private:
    struct Choice {
        std::optional<SettingId> cue;
        std::optional<ActionId> action;
        std::vector<SettingId> pinned;

        friend bool operator==(const Choice&, const Choice&) = default;
    };

    void refresh();
    void rebuild();
    void take_keyboard();

    Document& document_;
    const LessonPlayer& player_;
    SettingsModel& parameters_;
    bool shows_pinned_ = false;
    Choice shown_;
    QWidget* body_ = nullptr;
};

}  // namespace throng::ui
