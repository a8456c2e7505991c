#include "widgets/prose_view.hpp"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QEvent>
#include <QFontDatabase>
#include <QScrollBar>
#include <QTextBlock>

namespace throng::ui {
namespace {

/// Laying out more would hold up the window. The file keeps all of it.
constexpr qsizetype longest_shown = 100'000;
/// The lowest level of heading, which a passage's own text is least likely to use.
constexpr int passage_level = 6;

/// Returns where the last of them is.
int style_headings(QTextDocument& document, const Theme& theme) {
    int last = 0;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() != passage_level) continue;
        last = block.position();
        QTextCursor cursor(block);
        format.setTopMargin(last > 0 ? 12 : 0);
        format.setBottomMargin(0);
        cursor.setBlockFormat(format);
        QTextCharFormat label;
        label.setFontWeight(QFont::DemiBold);
        label.setForeground(theme.accent);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.setCharFormat(label);
    }
    return last;
}

/// A quotation is set off, which suits an equation.
void style_quotations(QTextDocument& document, const Theme& theme) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (!format.hasProperty(QTextFormat::BlockQuoteLevel)) continue;
        format.setLeftMargin(0);
        format.setRightMargin(0);
        format.setAlignment(Qt::AlignHCenter);
        format.setBackground(theme.raised);
        format.setLineHeight(110, QTextBlockFormat::ProportionalHeight);
        QTextCursor(block).setBlockFormat(format);
    }
}

}  // namespace

void style_code(QTextDocument& document, const Theme& theme) {
    QList<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool is_code = format.hasProperty(QTextFormat::BlockCodeLanguage);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (!is_code && !range.format.fontFixedPitch()) continue;
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            QTextCharFormat code = range.format;
            code.setFontFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
            code.clearProperty(QTextFormat::FontPointSize);
            code.clearProperty(QTextFormat::FontPixelSize);
            changes.emplace_back(cursor, code);
        }
        if (!is_code) continue;
        format.setBackground(theme.raised);
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    for (auto& [cursor, format] : changes) cursor.setCharFormat(format);
}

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

void ProseView::show_passages(const QList<Passage>& passages) {
    if (std::exchange(passages_, passages) != passages) compose();
}

void ProseView::compose() {
    QString markdown;
    for (const auto& [heading, text] : std::as_const(passages_)) {
        if (!heading.isEmpty()) markdown += QString(passage_level, '#') + ' ' + heading + '\n';
        markdown += text.left(longest_shown) + "\n\n";
        if (text.size() > longest_shown) markdown += tr("(The rest is too long to show.)") + "\n\n";
    }
    document()->setMarkdown(markdown,
                            {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    const Theme& theme = appearance_.theme();
    QTextCursor edit(document());
    edit.beginEditBlock();
    document()->setDocumentMargin(10);
    style_code(*document(), theme);
    style_quotations(*document(), theme);
    last_ = style_headings(*document(), theme);
    edit.endEditBlock();
    moveCursor(QTextCursor::Start);
    scroll_to_last();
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
