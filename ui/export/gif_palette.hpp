#pragma once

#include <QHash>
#include <QImage>

#include <cstdint>
#include <vector>

namespace throng::ui {

/// How often each colour comes in some pictures.
class ColourCensus {
public:
    void add(const QImage& picture);
    /// At most `most`, by Heckbert's median cut, but parting the box of greatest squared error at
    /// its mean. A colour that fills much of the pictures is then kept exactly.
    std::vector<QRgb> palette(std::size_t most) const;

private:
    QHash<QRgb, std::int64_t> counts_;
};

/// Finds the nearest colour of a palette of at most 255, and remembers it.
class PaletteMatcher {
public:
    explicit PaletteMatcher(std::vector<QRgb> palette) : palette_(std::move(palette)) {}

    std::uint8_t index_of(QRgb colour) {
        std::uint8_t& index = known_[colour & RGB_MASK];
        if (index == unknown) index = search(colour);
        return index;
    }

private:
    static constexpr std::uint8_t unknown = 255;

    std::uint8_t search(QRgb colour) const;

    std::vector<QRgb> palette_;
    std::vector<std::uint8_t> known_ = std::vector<std::uint8_t>(RGB_MASK + 1, unknown);
};

}  // namespace throng::ui
