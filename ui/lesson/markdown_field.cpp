#include "lesson/markdown_field.hpp"

#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QUrl>

namespace throng::ui {

MarkdownField::MarkdownField(const QString& name, const QString& hint) {
    setObjectName(name);
    setPlaceholderText(hint);
    setTabChangesFocus(true);
}

void MarkdownField::insert_picture_from(const QString& path) {
    QImageReader reader(path);
    reader.setAutoTransform(true);
    // A drawing has no pixels of its own, and would come out too coarse for a projector.
    if (reader.format().startsWith("svg"))
        reader.setScaledSize(reader.size().scaled(1200, 1200, Qt::KeepAspectRatio));
    const QImage picture = reader.read();
    const QFileInfo file(path);
    if (picture.isNull()) {
        Q_EMIT refused(tr("“%1” is not a PNG, JPEG or SVG that can be read.").arg(file.fileName()));
    } else {
        Q_EMIT picture_given(picture, file.completeBaseName());
    }
}

void MarkdownField::refer_to_picture(const QString& name) {
    const QString gap = textCursor().atStart() ? "" : "\n\n";
    insertPlainText(gap + QString("![%1](%1)\n\n").arg(name));
    setFocus();
}

bool MarkdownField::canInsertFromMimeData(const QMimeData* source) const {
    return source->hasImage() || QPlainTextEdit::canInsertFromMimeData(source);
}

void MarkdownField::insertFromMimeData(const QMimeData* source) {
    if (const QUrl file = source->urls().value(0); file.isLocalFile()) {
        insert_picture_from(file.toLocalFile());
    } else if (source->hasImage() && (!source->hasText() || source->hasUrls())) {
        // A word processor offers a picture of its text too.
        Q_EMIT picture_given(source->imageData().value<QImage>(), "picture");
    } else {
        QPlainTextEdit::insertFromMimeData(source);
    }
}

}  // namespace throng::ui
