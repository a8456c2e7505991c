#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

namespace throng::ui {

/// The ways in which resources/style.qss can set a widget off.
enum class StyleRole : std::uint8_t {
    Plain,
    Muted,
    Title,
    Heading,
    Warning,
    Error,
    Small,
    Primary,
    Cue,
};

void set_role(QWidget& widget, StyleRole role);

/// A new widget. A program, such as a test, finds it by `name`, and a screen reader says `spoken`.
template <class Widget>
Widget* named(const QString& name, const QString& spoken) {
    auto* const widget = new Widget;
    widget->setObjectName(name);
    widget->setAccessibleName(spoken);
    return widget;
}

/// It never takes its text for markup, so it may show what a user wrote.
QLabel* plain_label(StyleRole role, const QString& text = {});
/// The same, in as many lines as it needs.
QLabel* wrapped_label(StyleRole role, const QString& text = {});

QCheckBox* tick_box(const QString& name, const QString& label, bool ticked = false);
/// Enter in a dialog does not press it.
QPushButton* push_button(const QString& name, const QString& label, std::function<void()> pressed);

/// A flat button that shows only an icon.
QToolButton* icon_button(const QString& icon_name, const QString& description);

}  // namespace throng::ui
