#pragma once

#include "export/formats.hpp"
#include "model/model.hpp"
#include "theme/theme.hpp"

#include <QImage>

#include <functional>

class QPainter;

namespace throng::ui {

enum class Subject : std::uint8_t { View, Chart };

/// What a picture is drawn on.
struct Sheet {
    enum class Unit : std::uint8_t {
        /// Text and lines grow with a large picture, so that it looks like a small one, but finer.
        Pixels,
        /// Text is its stated size on paper.
        Millimetres,
    };
    static constexpr Range font_limits{3, 100};

    /// The usual one for such a file.
    static Sheet of(Subject subject, Format format);
    static Range limits_in(Unit unit) {
        return unit == Unit::Pixels ? Range{64, 16'384} : Range{10, 690};
    }

    /// Throws InputError, naming the limits, unless such a file can be this size.
    void check(Format format) const;
    /// Of a PNG or a clip.
    QSize pixels() const;
    /// In the units that it is drawn in, of which there are 96 to the inch of a font's size.
    QSizeF extent() const;

    Subject subject = Subject::View;
    QSizeF size;
    Unit unit = Unit::Pixels;
    double font_points = 10;
    const Theme* theme = nullptr;
};

/// Where a picture came from, for its metadata.
struct Provenance {
    std::string model;
    std::uint64_t seed = 0;
    Step step = 0;
    /// Of a clip.
    std::optional<Step> last_step;

    static QString software() { return QStringLiteral("Throng " THRONG_VERSION); }
    /// As "model=flock seed=1 step=600 version=0.1.0".
    QString text() const;
};

/// Fills an area of this size, whose ground and font have been set. It may be called on any thread.
using Drawing = std::function<void(QPainter&, QSizeF)>;

/// Throws std::bad_alloc if it is too large.
QImage blank_image(QSize pixels);
/// Fills such an image, whatever the sheet's own size.
void rasterise(QImage& image, const Sheet& sheet, const Drawing& drawing);
/// The bytes of a PNG, SVG or PDF file.
QByteArray encoded(Format format, const Sheet& sheet, const Drawing& drawing,
                   const Provenance& provenance);

/// Whole or not at all. Throws std::runtime_error, with the cause.
void write_bytes(const std::filesystem::path& path, const QByteArray& bytes);

}  // namespace throng::ui
