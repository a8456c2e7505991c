#pragma once

#include <QPlainTextEdit>

namespace throng::ui {

/// Where a passage is written. A picture can be pasted or dropped into it.
class MarkdownField : public QPlainTextEdit {
    Q_OBJECT

public:
    MarkdownField(const QString& name, const QString& hint);

    void insert_picture_from(const QString& path);
    void refer_to_picture(const QString& name);

Q_SIGNALS:
    void picture_given(const QImage& picture, const QString& name);
    void refused(const QString& reason);

protected:
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;
};

}  // namespace throng::ui
