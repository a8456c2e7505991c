#pragma once

#include "panels/setting_editor.hpp"
#include "widgets/marked_slider.hpp"

#include <vector>

class QLabel;
class QLineEdit;
class QToolButton;

namespace throng::ui {

/// A slider, a field for an exact value, and a reset. In a toolbar, the slider alone.
class NumberEditor : public SettingEditor {
    Q_OBJECT

public:
    NumberEditor(SettingsModel& model, int row, Arrangement arrangement);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange(Arrangement arrangement);
    void fit_field();
    double reset_value() const;
    void refresh() override;
    void show_text();
    void show_landmark(const Landmark* landmark);
    bool handle_key(const QObject* watched, int key);
    void slide_to(int stop);
    void submit_field();

    std::vector<double> stops_;
    MarkedSlider* slider_;
    QLineEdit* field_;
    QToolButton* reset_;
    QLabel* error_;
};

}  // namespace throng::ui
