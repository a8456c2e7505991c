#include "widgets/prose_view.hpp"

#include "prose/markdown.hpp"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QEvent>
#include <QScrollBar>
#include <QTextBlock>

namespace throng::ui {

void open_if_on_the_web(const QUrl& link) {
    if (link.scheme() == "https" || link.scheme() == "http") QDesktopServices::openUrl(link);
}

ProseView::ProseView(const Appearance& appearance) : appearance_(appearance) {
    setOpenLinks(false);
    setMinimumHeight(40);
    connect(this, &QTextBrowser::anchorClicked, this, open_if_on_the_web);
    connect(&appearance, &Appearance::changed, this, &ProseView::compose);
}

/// Qt looks on disk for a picture unless it is given one.
QVariant ProseView::loadResource(int /*type*/, const QUrl& /*name*/) {
    QPixmap blank(1, 1);
    blank.fill(Qt::transparent);
    return blank;
}

void ProseView::show_slide(const Slide& slide, Scroll scroll) {
    scroll_ = scroll;
    if (std::exchange(slide_, slide) != slide) compose();
}

void ProseView::compose() {
    const int place = verticalScrollBar()->value();
    last_ = ui::compose(*document(), slide_, appearance_.theme());
    if (scroll_ != Scroll::ToLast) last_ = 0;
    moveCursor(QTextCursor::Start);
    scroll_to_last();
    if (scroll_ == Scroll::Stay) verticalScrollBar()->setValue(place);
}

void ProseView::scroll_to_last() {
    const QAbstractTextDocumentLayout& layout = *document()->documentLayout();
    // Laid out to the end first, or the scroll bar would be too short.
    layout.blockBoundingRect(document()->lastBlock());
    const double top = layout.blockBoundingRect(document()->findBlock(last_)).top();
    verticalScrollBar()->setValue(last_ == 0 ? 0 : static_cast<int>(top) - 4);
}

void ProseView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::FontChange) compose();
}

void ProseView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (last_ > 0) scroll_to_last();
}

}  // namespace throng::ui
