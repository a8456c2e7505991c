#include "ui/window_fixture.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <array>

namespace throng::ui {
namespace {

TEST_F(Window, EveryKindOfControlLooksDifferentWhenDisabled) {
    launch(test::parse(R"(model = "flock")"));
    QLabel label("Text");
    QLineEdit field("Text");
    QPushButton button("Text");
    QToolButton tool;
    tool.setText("Text");
    QCheckBox unticked("Text");
    QCheckBox bare_tick;
    bare_tick.setChecked(true);
    QComboBox choice;
    choice.addItem("Text");
    QSlider slider(Qt::Horizontal);
    const auto controls = std::to_array<QWidget*>(
        {&label, &field, &button, &tool, &unticked, &bare_tick, &choice, &slider});

    for (const char* theme : {"light", "dark"}) {
        trigger(theme);
        for (QWidget* control : controls) {
            control->setEnabled(true);
            const QImage enabled = control->grab().toImage();
            control->setEnabled(false);
            EXPECT_FALSE(control->grab().toImage() == enabled)
                << control->metaObject()->className() << " in the " << theme << " theme";
        }
    }
}

}  // namespace
}  // namespace throng::ui
