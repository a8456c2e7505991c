#pragma once

#include "panels/settings_model.hpp"

#include <QScrollArea>

namespace throng::ui {

class SettingEditor;

/// An editor for every row of a SettingsModel, under the headings of their groups.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    enum class Advanced : std::uint8_t { BehindMore, Shown };

    SettingsPanel(SettingsModel& model, Advanced advanced);

    QSize minimumSizeHint() const override;

private:
    void rebuild();
    void point_out(SettingEditor& editor);
    QWidget* make_heading(int row);
    void show_more(bool more);

    SettingsModel& model_;
    Advanced advanced_;
    bool more_ = false;
    QList<QWidget*> behind_more_;
};

}  // namespace throng::ui
