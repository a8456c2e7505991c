#include "theme/style.hpp"

#include "common/strings.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QIconEngine>
#include <QKeyEvent>
#include <QPainter>
#include <QProxyStyle>
#include <QSlider>
#include <QStyledItemDelegate>
#include <QSvgRenderer>

namespace throng::ui {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const QByteArray colour = QApplication::palette().color(QPalette::Text).name().toLatin1();
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.25 : 0.9);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour)).render(painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray svg_;
};

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup) return 0;
        // Newer Qt shrinks the icon of a button that has a frame.
        if (hint == SH_DockWidget_ButtonsHaveFrame) return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override {
        if (which == SP_TitleBarCloseButton || which == SP_DockWidgetCloseButton)
            return icon("close");
        if (which == SP_TitleBarNormalButton) return icon("float");
        if (which == SP_MessageBoxQuestion) return icon("question");
        if (which == SP_MessageBoxWarning || which == SP_MessageBoxCritical) return icon("warning");
        return QProxyStyle::standardIcon(which, option, widget);
    }

    using QProxyStyle::polish;
    void polish(QWidget* widget) override {
        QProxyStyle::polish(widget);
        // A list's own delegate ignores the style sheet, and sets its rows too close.
        auto* const box = qobject_cast<QComboBox*>(widget);
        if (box != nullptr && qobject_cast<QStyledItemDelegate*>(box->itemDelegate()) == nullptr)
            box->setItemDelegate(new QStyledItemDelegate(box));
        // A click leaves the keyboard where it was, so that Space still plays and pauses.
        const bool takes_space =
            qobject_cast<QAbstractButton*>(widget) != nullptr || box != nullptr;
        if (takes_space && widget->focusPolicy() != Qt::NoFocus)
            widget->setFocusPolicy(Qt::TabFocus);
        if (takes_space || qobject_cast<QSlider*>(widget) != nullptr)
            widget->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        // Scrolling a panel must not change the values that pass under the pointer.
        if (event->type() == QEvent::Wheel && !static_cast<QWidget*>(watched)->hasFocus()) {
            event->ignore();
            return true;
        }
        // Someone who has tabbed to a button means Space to press it.
        if (event->type() == QEvent::ShortcutOverride &&
            static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
            qobject_cast<QAbstractButton*>(watched) != nullptr) {
            event->accept();
            return true;
        }
        return false;
    }
};

}  // namespace

void install_style() {
    QApplication::setStyle(new Style);
}

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(read_resource("icons/" + name + ".svg")));
}

}  // namespace throng::ui
