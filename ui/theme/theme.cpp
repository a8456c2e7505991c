#include "theme/theme.hpp"

#include "common/strings.hpp"

#include <QApplication>
#include <QPalette>
#include <QSettings>

namespace throng::ui {
namespace {

constexpr const char* theme_key = "theme";

QPalette widget_palette_of(const Theme& theme) {
    QPalette palette(theme.raised, theme.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted_text);
    }
    palette.setColor(QPalette::Base, theme.canvas);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::ToolTipBase, theme.raised);
    palette.setColor(QPalette::PlaceholderText, theme.muted_text);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.on_accent);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString style_sheet_of(const Theme& theme) {
    QString sheet = read_resource("style.qss");
    for (const auto& [name, colour] : {std::pair{"@canvas", theme.canvas},
                                       {"@panel", theme.panel},
                                       {"@raised", theme.raised},
                                       {"@border", theme.border},
                                       {"@text", theme.text},
                                       {"@muted", theme.muted_text},
                                       {"@accent", theme.accent},
                                       {"@on-accent", theme.on_accent},
                                       {"@highlight", theme.highlight},
                                       {"@error", theme.error}}) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

}  // namespace

const Theme& Theme::dark() {
    static const Theme theme{.is_dark = true,
                             .canvas = 0x0d121b,
                             .panel = 0x171d29,
                             .raised = 0x232b3b,
                             .border = 0x343e53,
                             .text = 0xe4e9f2,
                             .muted_text = 0x97a3b8,
                             .accent = 0x5cc2f2,
                             .on_accent = 0x08131c,
                             .highlight = 0xf5b950,
                             .error = 0xff8f87};
    return theme;
}

const Theme& Theme::light() {
    static const Theme theme{.is_dark = false,
                             .canvas = 0xffffff,
                             .panel = 0xf2f4f8,
                             .raised = 0xe3e8f0,
                             .border = 0xc6cedb,
                             .text = 0x1b2433,
                             .muted_text = 0x566278,
                             .accent = 0x0b6fb8,
                             .on_accent = 0xffffff,
                             .highlight = 0xb35c00,
                             .error = 0xb3261e};
    return theme;
}

QColor Theme::colour_of(Ink ink) const {
    switch (ink) {
        case Ink::Outline: return is_dark ? QColor(0x5b6984) : QColor(0x8c98ad);
        case Ink::Faint: return border;
        case Ink::Highlight: return highlight;
        case Ink::Bright: return text;
        case Ink::Floor: return is_dark ? QColor(0x1a2232) : QColor(0xedf1f7);
        case Ink::Solid: return muted_text;
        case Ink::Safe: return is_dark ? QColor(0x4fd6a0) : QColor(0x0a8558);
        case Ink::Toned:
        case Ink::Keyed:
        case Ink::Plain: break;
    }
    return accent;
}

Appearance::Appearance()
    : theme_(QSettings().value(theme_key) == "light" ? &Theme::light() : &Theme::dark()) {
    apply();
}

void Appearance::choose(const Theme& theme) {
    theme_ = &theme;
    QSettings().setValue(theme_key, theme.is_dark ? "dark" : "light");
    apply();
    Q_EMIT changed();
}

void Appearance::apply() {
    QApplication::setPalette(widget_palette_of(*theme_));
    qApp->setStyleSheet(style_sheet_of(*theme_));
}

}  // namespace throng::ui
