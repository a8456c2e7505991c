#include "panels/notes_panel.hpp"

#include "strings.hpp"

#include <QDesktopServices>
#include <QTextBlock>

namespace throng::ui {
namespace {

/// Laying out more would hold up the window. The file keeps all of it.
constexpr qsizetype longest_shown = 100'000;

}  // namespace

NotesPanel::NotesPanel(const Document& document) {
    setAccessibleName(tr("Notes on this experiment"));
    setPlaceholderText(tr("This experiment has no notes."));
    setOpenLinks(false);
    QTextBrowser::document()->setDocumentMargin(10);
    connect(this, &QTextBrowser::anchorClicked, this, [](const QUrl& link) {
        if (link.scheme() == "https" || link.scheme() == "http") QDesktopServices::openUrl(link);
    });
    connect(&document, &Document::opened, this, [this, &document] { show_notes(document); });
    show_notes(document);
}

/// Qt looks on disk for a picture unless it is given one.
QVariant NotesPanel::loadResource(int /*type*/, const QUrl& /*name*/) {
    QPixmap blank(1, 1);
    blank.fill(Qt::transparent);
    return blank;
}

void NotesPanel::show_notes(const Document& source) {
    QString notes = to_qt(source.notes());
    if (notes.size() > longest_shown)
        notes = notes.left(longest_shown) + "\n\n" + tr("(The rest is too long to show.)");
    document()->setMarkdown(notes,
                            {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    if (source.title().empty()) return;

    QTextCursor cursor(document());
    if (!notes.isEmpty()) cursor.insertBlock();
    cursor.movePosition(QTextCursor::Start);
    cursor.setBlockFormat({});
    QTextCharFormat heading;
    heading.setFontWeight(QFont::DemiBold);
    heading.setProperty(QTextFormat::FontSizeAdjustment, 1);
    cursor.insertText(to_qt(source.title()).left(longest_shown), heading);
    moveCursor(QTextCursor::Start);
}

}  // namespace throng::ui
