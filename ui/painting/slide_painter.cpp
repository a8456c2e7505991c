#include "painting/slide_painter.hpp"

#include "prose/markdown.hpp"
#include "prose/title.hpp"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextDocument>

namespace throng::ui {

void paint_slide(QPainter& painter, QSizeF size, const Slide& slide, const Theme& theme) {
    // It is laid out in pixels and scaled, and so comes out the same on every device.
    constexpr int pixels = 16;
    constexpr double margin = 10;
    QFont font = painter.font();
    double scale = 1.25 * em_of(font, painter.device()) / pixels;
    QTextDocument text;
    text.setUseDesignMetrics(true);
    compose(text, slide, theme);
    font.setPixelSize(pixels);
    text.setDefaultFont(font);
    font.setPixelSize(pixels * 5 / 4);
    font.setBold(true);
    const Title title(slide.title, font);

    QRectF heading;
    for (int tries = 0; tries < 12; ++tries) {
        heading = {1.5 * margin, 1.5 * margin, size.width() / scale - 3 * margin, 1e6};
        heading.setHeight(title.has_mathematics()
                              ? title.size(heading.width()).height()
                              : QFontMetricsF(font)
                                    .boundingRect(heading, Qt::TextWordWrap, slide.title)
                                    .height());
        text.setTextWidth(size.width() / scale - margin);
        const double share = size.height() / ((heading.bottom() + text.size().height()) * scale);
        if (share >= 1) break;
        scale *= std::min(0.95, std::sqrt(share));
    }

    painter.save();
    painter.fillRect(QRectF({}, size), theme.panel);
    painter.scale(scale, scale);
    painter.setFont(font);
    painter.setPen(theme.text);
    if (title.has_mathematics()) {
        title.paint(painter, heading, 0);
    } else {
        painter.drawText(heading, Qt::TextWordWrap | Qt::TextDontClip, slide.title);
    }
    painter.translate(margin / 2, heading.bottom());
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, theme.text);
    text.documentLayout()->draw(&painter, context);
    painter.restore();
}

}  // namespace throng::ui
