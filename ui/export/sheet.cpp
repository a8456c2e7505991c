#include "export/sheet.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "io/output_file.hpp"
#include "text/numbers.hpp"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace throng::ui {
namespace {

constexpr double millimetres_in_an_inch = 25.4;
constexpr int units_in_an_inch = 96;
/// What journals ask of line art.
constexpr int print_dots_in_an_inch = 600;
constexpr int longest_clip_side = 4096;

int dots_in_a_metre(double in_an_inch) {
    return static_cast<int>(std::lround(1000 * in_an_inch / millimetres_in_an_inch));
}

/// In units of 1/96 inch, as a vector file gives it.
QSizeF page_size(const Sheet& sheet) {
    return sheet.unit == Sheet::Unit::Pixels ? sheet.size : sheet.extent();
}

void draw_on(QPaintDevice& device, QSizeF device_size, const Sheet& sheet, const Drawing& drawing) {
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(QRectF({}, device_size), sheet.theme->canvas);
    const double scale = device_size.width() / sheet.extent().width();
    painter.scale(scale, scale);
    // By name, because a vector file must say which font it means.
    QFont font(QFontInfo(QFont()).family());
    font.setPointSizeF(sheet.font_points);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    drawing(painter, device_size / scale);
}

void write_png(QIODevice& file, const Sheet& sheet, const Drawing& drawing,
               const Provenance& provenance) {
    QImage image = blank_image(sheet.pixels());
    rasterise(image, sheet, drawing);
    image.setText("Software", Provenance::software());
    image.setText("Comment", provenance.text());
    if (sheet.unit == Sheet::Unit::Millimetres) {
        image.setDotsPerMeterX(dots_in_a_metre(print_dots_in_an_inch));
        image.setDotsPerMeterY(dots_in_a_metre(print_dots_in_an_inch));
    }
    if (!image.save(&file, "PNG")) throw std::bad_alloc();
}

void write_svg(QIODevice& file, const Sheet& sheet, const Drawing& drawing,
               const Provenance& provenance) {
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setResolution(units_in_an_inch);
    svg.setSize(page_size(sheet).toSize());
    svg.setViewBox(QRectF({}, page_size(sheet)));
    svg.setTitle(Provenance::software());
    svg.setDescription(provenance.text());
    draw_on(svg, page_size(sheet), sheet, drawing);
}

/// Qt writes any text as it is given, and XML has no way to hold some characters.
QByteArray as_xml(const QByteArray& svg) {
    QString text = QString::fromUtf8(svg);
    for (QChar& letter : text) {
        const bool is_control =
            letter < u' ' && letter != u'\t' && letter != u'\n' && letter != u'\r';
        if (is_control || letter.unicode() >= 0xFFFE) letter = QChar::ReplacementCharacter;
    }
    return text.toUtf8();
}

void write_pdf(QIODevice& file, const Sheet& sheet, const Drawing& drawing,
               const Provenance& provenance) {
    QPdfWriter pdf(&file);
    pdf.setResolution(units_in_an_inch);
    pdf.setPageSize(
        QPageSize(page_size(sheet) / units_in_an_inch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setCreator(Provenance::software());
    pdf.setTitle(provenance.text());
    draw_on(pdf, page_size(sheet), sheet, drawing);
}

}  // namespace

Sheet Sheet::of(Subject subject, Format format) {
    const bool for_paper =
        subject == Subject::Chart || format == Format::Svg || format == Format::Pdf;
    Sheet sheet{.subject = subject,
                .size = {1920, 1080},
                .theme = for_paper ? &Theme::light() : &Theme::dark()};
    if (format == Format::Gif) sheet.size = {800, 450};
    if (for_paper) {
        sheet.size = subject == Subject::Chart ? QSizeF(140, 90) : QSizeF(240, 150);
        sheet.unit = Unit::Millimetres;
    }
    return sheet;
}

void Sheet::check(Format format) const {
    Range limits = limits_in(unit);
    if (is_clip(format)) {
        if (unit != Unit::Pixels) throw InputError(Cause::BadValue, "a clip's size is in pixels");
        limits.high = longest_clip_side;
    }
    if (!limits.contains(size.width()) || !limits.contains(size.height())) {
        throw InputError(Cause::BadValue, "the width and the height must each be from " +
                                              rounded(limits.low) + " to " + rounded(limits.high) +
                                              (unit == Unit::Pixels ? " pixels" : " mm"));
    }
    if (unit == Unit::Pixels && size != QSizeF(pixels()))
        throw InputError(Cause::BadValue, "the size must be whole numbers of pixels");
    if (format == Format::Mp4 && (pixels().width() % 2 != 0 || pixels().height() % 2 != 0)) {
        throw InputError(Cause::BadValue, "an MP4's width and height must be even, as in " +
                                              std::to_string((pixels().width() + 1) / 2 * 2) + 'x' +
                                              std::to_string((pixels().height() + 1) / 2 * 2));
    }
}

QSize Sheet::pixels() const {
    return (unit == Unit::Pixels ? size : size * print_dots_in_an_inch / millimetres_in_an_inch)
        .toSize();
}

QSizeF Sheet::extent() const {
    if (unit == Unit::Millimetres) return size * units_in_an_inch / millimetres_in_an_inch;
    const double usual_area = subject == Subject::View ? 1120 * 630 : 560 * 360;
    return size / std::max(1.0, std::sqrt(size.width() * size.height() / usual_area));
}

QString Provenance::text() const {
    const QString steps =
        QString::number(step) + (last_step ? " last_step=" + QString::number(*last_step) : "");
    return QString("model=%1 seed=%2 step=%3 version=" THRONG_VERSION)
        .arg(to_qt(model), QString::number(seed), steps);
}

QImage blank_image(QSize pixels) {
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    image.setDotsPerMeterX(dots_in_a_metre(units_in_an_inch));
    image.setDotsPerMeterY(dots_in_a_metre(units_in_an_inch));
    return image;
}

void rasterise(QImage& image, const Sheet& sheet, const Drawing& drawing) {
    draw_on(image, image.size(), sheet, drawing);
}

QByteArray encoded(Format format, const Sheet& sheet, const Drawing& drawing,
                   const Provenance& provenance) {
    QByteArray bytes;
    QBuffer file(&bytes);
    file.open(QIODevice::WriteOnly);
    if (format == Format::Svg) {
        write_svg(file, sheet, drawing, provenance);
        return as_xml(bytes);
    }
    if (format == Format::Pdf) {
        write_pdf(file, sheet, drawing, provenance);
    } else {
        write_png(file, sheet, drawing, provenance);
    }
    return bytes;
}

void write_bytes(const std::filesystem::path& path, const QByteArray& bytes) {
    OutputFile file(path);
    file.write({bytes.data(), static_cast<std::size_t>(bytes.size())});
    file.commit();
}

}  // namespace throng::ui
