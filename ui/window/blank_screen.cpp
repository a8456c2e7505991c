#include "window/blank_screen.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace throng::ui {

BlankScreen::BlankScreen(QWidget& window, Document& document)
    : QWidget(&window), document_(document) {
    setObjectName("blank_screen");
    setAccessibleName(tr("The screen is blank. Any key brings it back."));
    setCursor(Qt::BlankCursor);
    hide();
}

void BlankScreen::set_armed(bool armed) {
    if (armed) {
        qApp->installEventFilter(this);
    } else {
        qApp->removeEventFilter(this);
        set_blank(false);
    }
}

void BlankScreen::set_blank(bool blank) {
    if (blank == isVisible()) return;
    if (blank) was_playing_ = document_.playing();
    document_.set_playing(!blank && was_playing_);
    setGeometry(parentWidget()->rect());
    setVisible(blank);
    raise();
}

bool BlankScreen::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize) setGeometry(parentWidget()->rect());
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const auto* const widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != parent()) return false;

    const auto& key = static_cast<const QKeyEvent&>(*event);
    const bool is_typed = widget->testAttribute(Qt::WA_InputMethodEnabled);
    const bool blanks =
        (key.key() == Qt::Key_B || key.key() == Qt::Key_Period) && !is_typed &&
        (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) == 0;
    if (!blanks && !isVisible()) return false;
    // Accepted, it is kept from every shortcut, and comes back as a key press.
    event->accept();
    if (event->type() == QEvent::KeyPress && !key.isAutoRepeat()) set_blank(!isVisible());
    return true;
}

void BlankScreen::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), Qt::black);
}

void BlankScreen::mousePressEvent(QMouseEvent* /*event*/) {
    set_blank(false);
}

}  // namespace throng::ui
