#include "widgets/basic.hpp"

#include "theme/style.hpp"

#include <QStyle>

namespace throng::ui {
namespace {

const char* selector_of(StyleRole role) {
    switch (role) {
        case StyleRole::Plain: break;
        case StyleRole::Muted: return "muted";
        case StyleRole::Title: return "title";
        case StyleRole::Heading: return "heading";
        case StyleRole::Warning: return "warning";
        case StyleRole::Error: return "error";
        case StyleRole::Small: return "small";
        case StyleRole::Primary: return "primary";
        case StyleRole::Cue: return "cue";
    }
    return "";
}

}  // namespace

void set_role(QWidget& widget, StyleRole role) {
    if (widget.property("role") == selector_of(role)) return;
    widget.setProperty("role", selector_of(role));
    // A style sheet does not notice a change of property by itself.
    if (widget.testAttribute(Qt::WA_WState_Polished)) widget.style()->polish(&widget);
}

QLabel* plain_label(StyleRole role, const QString& text) {
    auto* const label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    set_role(*label, role);
    return label;
}

QLabel* wrapped_label(StyleRole role, const QString& text) {
    QLabel* const label = plain_label(role, text);
    label->setWordWrap(true);
    return label;
}

QCheckBox* tick_box(const QString& name, const QString& label, bool ticked) {
    auto* const box = new QCheckBox(label);
    box->setObjectName(name);
    box->setChecked(ticked);
    return box;
}

QPushButton* push_button(const QString& name, const QString& label, std::function<void()> pressed) {
    auto* const button = new QPushButton(label);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(pressed));
    return button;
}

QToolButton* icon_button(const QString& icon_name, const QString& description) {
    auto* const button = new QToolButton;
    button->setIcon(icon(icon_name));
    button->setIconSize({14, 14});
    set_role(*button, StyleRole::Small);
    button->setToolTip(description);
    button->setAccessibleName(description);
    return button;
}

}  // namespace throng::ui
