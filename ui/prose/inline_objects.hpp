#pragma once

#include "prose/type.hpp"

#include <QImage>
#include <QTextObjectInterface>

#include <variant>

namespace throng::ui {

/// The pieces of formulas and the pictures in one document. Each shrinks to fit the line.
class InlineObjects : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    /// It takes the place of any that the document had.
    InlineObjects(QTextDocument& document, const QColor& ink);

    const Type& type() const { return type_; }
    /// The pieces of one formula shrink alike. `source` is what a tooltip says.
    void insert(QTextCursor& cursor, std::vector<tex::Box> pieces, const QString& source);
    void insert(QTextCursor& cursor, QImage picture, const QString& description);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& box, QTextDocument* document, int position,
                    const QTextFormat& format) override;

private:
    struct Piece {
        tex::Box box;
        /// Of its formula's pieces, in ems.
        double widest = 0;
    };
    struct Picture {
        QImage image;
        /// As it was last drawn on a screen.
        QImage scaled;
    };
    /// In pixels.
    struct Fit {
        double em = 0;
        double ascent = 0;
        double descent = 0;
    };

    void insert_object(QTextCursor& cursor, std::variant<Piece, Picture> object,
                       QTextCharFormat format);
    static Fit fit_of(const Piece& piece, const QTextCharFormat& format, double room);

    Type type_;
    QColor ink_;
    std::vector<std::variant<Piece, Picture>> objects_;
};

}  // namespace throng::ui
