#include "export/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>

namespace throng::ui {
namespace {

constexpr int bits_of_an_index = 8;
/// The last index, which leaves a pixel as it was.
constexpr std::uint8_t unchanged = 255;

int gather(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
    return count;
}

/// With nothing to open and nothing that can refuse a write, giflib can lack only memory.
void expect_success(int status) {
    if (status != GIF_OK) throw std::bad_alloc();
}

void put_endless_loop(GifFileType* gif) {
    constexpr std::string_view name = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    expect_success(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    expect_success(EGifPutExtensionBlock(gif, name.size(), name.data()));
    expect_success(EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data()));
    expect_success(EGifPutExtensionTrailer(gif));
}

}  // namespace

void GifWriter::Closer::operator()(GifFileType* gif) const {
    EGifCloseFile(gif, nullptr);
}

GifWriter::GifWriter(OutputFile& file, QSize size, int frames_a_second, const ColourCensus& colours,
                     const std::string& comment)
    : file_(file),
      hundredths_a_frame_(100 / frames_a_second),
      palette_(colours.palette(unchanged)),
      matcher_(palette_),
      shown_(static_cast<std::size_t>(size.width()) * size.height(), unchanged),
      changes_(shown_.size()),
      gif_(EGifOpen(&made_, gather, nullptr)) {
    if (!gif_) throw std::bad_alloc();
    std::array<GifColorType, 1U << bits_of_an_index> table{};
    std::ranges::transform(palette_, table.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)),
                            static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{table.size(), bits_of_an_index, false, table.data()};
    EGifSetGifVersion(gif_.get(), true);
    expect_success(
        EGifPutScreenDesc(gif_.get(), size.width(), size.height(), bits_of_an_index, 0, &map));
    put_endless_loop(gif_.get());
    expect_success(EGifPutComment(gif_.get(), comment.c_str()));
}

void GifWriter::add(const QImage& frame) {
    const auto* const pixels = reinterpret_cast<const QRgb*>(frame.constBits());
    const auto place_of = [&](int x, int y) {
        return static_cast<std::size_t>(y) * frame.width() + x;
    };
    QRect changed;
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x) {
            const std::size_t place = place_of(x, y);
            const std::uint8_t index = matcher_.index_of(pixels[place]);
            changes_[place] = std::exchange(shown_[place], index) == index ? unchanged : index;
            if (changes_[place] != unchanged) changed |= QRect(x, y, 1, 1);
        }
    }
    // A frame in which nothing moves must still take its time.
    if (changed.isEmpty()) changed = {0, 0, 1, 1};

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_a_frame_, unchanged};
    std::array<GifByteType, 4> packed{};
    EGifGCBToExtension(&control, packed.data());
    expect_success(
        EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
    expect_success(EGifPutImageDesc(gif_.get(), changed.x(), changed.y(), changed.width(),
                                    changed.height(), false, nullptr));
    for (int y = changed.top(); y <= changed.bottom(); ++y)
        expect_success(
            EGifPutLine(gif_.get(), &changes_[place_of(changed.x(), y)], changed.width()));
    pass_on();
}

void GifWriter::finish() {
    gif_.reset();
    pass_on();
    file_.commit();
}

void GifWriter::pass_on() {
    file_.write(made_);
    made_.clear();
}

}  // namespace throng::ui
