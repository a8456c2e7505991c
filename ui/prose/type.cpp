#include "prose/type.hpp"

#include "common/strings.hpp"

#include <QGuiApplication>
#include <QRegularExpression>
#include <QScreen>

namespace throng::ui {
namespace {

/// Letters are measured at this size and scaled, so that a formula is the same shape at any.
constexpr int design_pixels = 100;

}  // namespace

Type::Type(const QFont& font) : words_face_(font.bold() ? tex::Face::Bold : tex::Face::Upright) {
    for (std::size_t index = 0; index < fonts_.size(); ++index) {
        const auto face = static_cast<tex::Face>(index);
        QFont& each = fonts_.at(index) = QFont(font.family());
        each.setPixelSize(design_pixels);
        each.setHintingPreference(QFont::PreferNoHinting);
        each.setStyleStrategy(QFont::NoSubpixelAntialias);
        each.setItalic(face == tex::Face::Italic || face == tex::Face::BoldItalic);
        each.setBold(face == tex::Face::Bold || face == tex::Face::BoldItalic);
    }
}

tex::Extent Type::measure(std::string_view text, tex::Face face) const {
    const QFontMetricsF metrics(fonts_.at(static_cast<std::size_t>(face)));
    const QString letters = to_qt(text);
    const QRectF ink = metrics.tightBoundingRect(letters);
    const double advance = metrics.horizontalAdvance(letters);
    return {advance / design_pixels, -ink.top() / design_pixels, ink.bottom() / design_pixels,
            std::max(0.0, ink.right() - advance) / design_pixels};
}

std::vector<tex::Box> Type::set(const Equation& equation) const {
    return tex::set_in_pieces(
        tex::parse(equation.tex), equation.is_display ? tex::Style::Display : tex::Style::Text,
        [this](std::string_view text, tex::Face face) { return measure(text, face); });
}

tex::Box Type::set_words(const QString& words) const {
    const std::string text = words.toStdString();
    return {.width = measure(text, words_face_).advance, .letters = {{text, words_face_}}};
}

void Type::paint(QPainter& painter, const tex::Box& box, QPointF baseline, double em) const {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const QTransform outer = painter.transform();
    const auto place_of = [&](Vec2 point) { return baseline + QPointF(point.x, -point.y) * em; };
    for (const auto& [text, face, origin, scale] : box.letters) {
        painter.translate(place_of(origin));
        painter.scale(scale.x * em / design_pixels, scale.y * em / design_pixels);
        painter.setFont(fonts_.at(static_cast<std::size_t>(face)));
        painter.drawText(QPointF(), to_qt(text));
        painter.setTransform(outer);
    }
    const QColor colour = painter.pen().color();
    for (const auto& [points, thickness] : box.strokes) {
        QPolygonF line;
        for (const Vec2 point : points) line << place_of(point);
        const bool is_dot = points.size() == 2 && points[0] == points[1];
        if (is_dot) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawEllipse(line[0], thickness * em / 2, thickness * em / 2);
        } else {
            painter.setPen(
                QPen(colour, thickness * em, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(line);
        }
    }
    painter.restore();
}

double em_of(const QFont& font, const QPaintDevice* device) {
    if (font.pixelSize() > 0) return font.pixelSize();
    const double dots = device != nullptr ? device->logicalDpiY()
                                          : QGuiApplication::primaryScreen()->logicalDotsPerInchY();
    return font.pointSizeF() * dots / 72;
}

QList<Stretch> stretches_of(const QString& text, const Prose& prose) {
    static const QRegularExpression place(to_qt(Prose::opens) + "([0-9]+)" + to_qt(Prose::closes));
    QList<Stretch> stretches;
    qsizetype from = 0;
    for (const QRegularExpressionMatch& match : place.globalMatch(text)) {
        const std::size_t number = match.captured(1).toULongLong();
        if (number >= prose.equations.size()) continue;
        stretches.push_back(
            {text.mid(from, match.capturedStart() - from), &prose.equations[number]});
        from = match.capturedEnd();
    }
    stretches.push_back({text.mid(from)});
    return stretches;
}

}  // namespace throng::ui
