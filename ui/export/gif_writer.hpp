#pragma once

#include "export/gif_palette.hpp"
#include "io/output_file.hpp"

#include <memory>

struct GifFileType;

namespace throng::ui {

/// A GIF that loops, written a frame at a time. Each frame holds only what has changed.
/// Failures throw std::runtime_error.
class GifWriter {
public:
    GifWriter(OutputFile& file, QSize size, int frames_a_second, const ColourCensus& colours,
              const std::string& comment);

    /// Of that size, in Format_RGB32.
    void add(const QImage& frame);
    void finish();

private:
    struct Closer {
        void operator()(GifFileType* gif) const;
    };

    /// Passes on what giflib has made, which is gathered so that nothing is thrown through it.
    void pass_on();

    OutputFile& file_;
    int hundredths_a_frame_;
    std::vector<QRgb> palette_;
    PaletteMatcher matcher_;
    /// Indexes into the palette, for each pixel.
    std::vector<std::uint8_t> shown_;
    std::vector<std::uint8_t> changes_;
    std::string made_;
    std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace throng::ui
