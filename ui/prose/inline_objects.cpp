#include "prose/inline_objects.hpp"

#include <QAbstractTextDocumentLayout>
#include <QPaintEngine>
#include <QPainter>
#include <QTextBlock>

namespace throng::ui {
namespace {

constexpr int object_type = QTextFormat::UserObject;
constexpr int object_number = QTextFormat::UserProperty;
/// A picture is its own size beside type of this many pixels, and grows with the type.
constexpr double usual_em = 13;
constexpr double tallest_picture_in_ems = 20;

double room_at(const QTextDocument& document, int position) {
    const QTextBlock block = document.findBlock(position);
    const int indents = block.blockFormat().indent() + (block.textList() != nullptr ? 1 : 0);
    return std::max(20.0, document.textWidth() - 2 * document.documentMargin() -
                              indents * document.indentWidth() - 4);
}

}  // namespace

InlineObjects::InlineObjects(QTextDocument& document, const QColor& ink)
    : type_(document.defaultFont()), ink_(ink) {
    delete document.findChild<InlineObjects*>();
    setParent(&document);
    document.documentLayout()->registerHandler(object_type, this);
}

void InlineObjects::insert(QTextCursor& cursor, std::vector<tex::Box> pieces,
                           const QString& source) {
    const double widest = std::ranges::max(pieces, {}, &tex::Box::width).width;
    QTextCharFormat format = cursor.charFormat();
    format.setToolTip(source);
    for (tex::Box& piece : pieces) {
        // Qt can give an object the font's own descent, or else centre it. An index may hang a
        // little lower.
        format.setVerticalAlignment(piece.depth < 0.36 ? QTextCharFormat::AlignBaseline
                                                       : QTextCharFormat::AlignMiddle);
        insert_object(cursor, Piece{std::move(piece), widest}, format);
    }
}

void InlineObjects::insert(QTextCursor& cursor, QImage picture, const QString& description) {
    QTextCharFormat format;
    format.setToolTip(description);
    insert_object(cursor, Picture{std::move(picture)}, format);
}

void InlineObjects::insert_object(QTextCursor& cursor, std::variant<Piece, Picture> object,
                                  QTextCharFormat format) {
    format.setObjectType(object_type);
    format.setProperty(object_number, static_cast<int>(objects_.size()));
    objects_.push_back(std::move(object));
    cursor.insertText(QString(QChar::ObjectReplacementCharacter), format);
}

/// With the room above and below that QTextDocumentLayout will take it to have.
InlineObjects::Fit InlineObjects::fit_of(const Piece& piece, const QTextCharFormat& format,
                                         double room) {
    const double em = std::min(em_of(format.font()), room / std::max(piece.widest, 1.0));
    const double ascent = (piece.box.height + 0.1) * em;
    const QFontMetrics metrics(format.font());
    if (format.verticalAlignment() == QTextCharFormat::AlignBaseline)
        return {em, std::max<double>(ascent, metrics.ascent()),
                static_cast<double>(metrics.descent())};
    const double middle = metrics.xHeight() / 4.0;
    const double half = std::max(ascent - middle, (piece.box.depth + 0.1) * em + middle);
    return {em, half + middle, half - middle};
}

QSizeF InlineObjects::intrinsicSize(QTextDocument* document, int position,
                                    const QTextFormat& format) {
    const auto& object = objects_.at(format.intProperty(object_number));
    const double room = room_at(*document, position);
    if (const auto* const piece = std::get_if<Piece>(&object)) {
        const auto [em, ascent, descent] = fit_of(*piece, format.toCharFormat(), room);
        return {piece->box.width * em, ascent + descent};
    }
    const double em = em_of(document->defaultFont());
    const QSizeF own = QSizeF(std::get<Picture>(object).image.size()) * em / usual_em;
    return own.scaled(own.boundedTo({room, tallest_picture_in_ems * em}), Qt::KeepAspectRatio);
}

void InlineObjects::drawObject(QPainter* painter, const QRectF& box, QTextDocument* document,
                               int position, const QTextFormat& format) {
    auto& object = objects_.at(format.intProperty(object_number));
    if (const auto* const piece = std::get_if<Piece>(&object)) {
        const Fit fit = fit_of(*piece, format.toCharFormat(), room_at(*document, position));
        // The box may have been moved up or down within its line.
        const QTextBlock block = document->findBlock(position);
        const QTextLine line = block.layout()->lineForTextPosition(position - block.position());
        const double baseline =
            document->documentLayout()->blockBoundingRect(block).top() + line.y() + line.ascent();
        painter->save();
        painter->setPen(ink_);
        type_.paint(*painter, piece->box, {box.left(), baseline}, fit.em);
        painter->restore();
        return;
    }
    // QPainter's own shrinking loses thin lines.
    auto& [image, scaled] = std::get<Picture>(object);
    const bool is_raster = painter->paintEngine()->type() == QPaintEngine::Raster;
    const QSize pixels = painter->deviceTransform().mapRect(box).size().toSize().expandedTo({1, 1});
    if (is_raster && scaled.size() != pixels)
        scaled = image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter->drawImage(box, is_raster ? scaled : image);
}

}  // namespace throng::ui
