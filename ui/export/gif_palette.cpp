#include "export/gif_palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace throng::ui {
namespace {

using Channels = std::array<double, 3>;

Channels channels_of(QRgb colour) {
    return {1.0 * qRed(colour), 1.0 * qGreen(colour), 1.0 * qBlue(colour)};
}

struct CountedColour {
    Channels channels;
    double count;
};

struct ColourBox {
    explicit ColourBox(std::span<CountedColour> within) : members(within) {
        double count = 0;
        for (const CountedColour& member : members) count += member.count;
        for (std::size_t channel = 0; channel < mean.size(); ++channel) {
            for (const CountedColour& member : members)
                mean[channel] += member.count * member.channels[channel];
            mean[channel] /= count;
            double spread = 0;
            for (const CountedColour& member : members)
                spread += member.count * std::pow(member.channels[channel] - mean[channel], 2);
            if (spread > widest_spread) widest = channel;
            widest_spread = std::max(widest_spread, spread);
        }
    }

    std::span<CountedColour> members;
    Channels mean{};
    std::size_t widest = 0;
    double widest_spread = 0;
};

}  // namespace

void ColourCensus::add(const QImage& picture) {
    const std::span pixels(reinterpret_cast<const QRgb*>(picture.constBits()),
                           picture.sizeInBytes() / sizeof(QRgb));
    for (auto first = pixels.begin(); first != pixels.end();) {
        const auto end =
            std::find_if(first, pixels.end(), [&](QRgb next) { return next != *first; });
        counts_[*first] += end - first;
        first = end;
    }
}

std::vector<QRgb> ColourCensus::palette(std::size_t most) const {
    std::vector<CountedColour> colours;
    for (const auto [colour, count] : counts_.asKeyValueRange())
        colours.push_back({channels_of(colour), static_cast<double>(count)});
    // A QHash's order differs from run to run, and the same clip should be the same file.
    std::ranges::sort(colours, {}, &CountedColour::channels);

    std::vector boxes{ColourBox(colours)};
    while (boxes.size() < std::min(most, colours.size())) {
        ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::widest_spread);
        const auto upper = std::ranges::partition(worst.members, [&](const CountedColour& member) {
            return member.channels[worst.widest] <= worst.mean[worst.widest];
        });
        worst = ColourBox(worst.members.first(worst.members.size() - upper.size()));
        boxes.emplace_back(upper);
    }
    std::vector<QRgb> palette(boxes.size());
    std::ranges::transform(boxes, palette.begin(), [](const ColourBox& box) {
        return qRgb(qRound(box.mean[0]), qRound(box.mean[1]), qRound(box.mean[2]));
    });
    return palette;
}

std::uint8_t PaletteMatcher::search(QRgb colour) const {
    const auto squared_distance = [&](QRgb other) {
        const int red = qRed(other) - qRed(colour);
        const int green = qGreen(other) - qGreen(colour);
        const int blue = qBlue(other) - qBlue(colour);
        return red * red + green * green + blue * blue;
    };
    return static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, squared_distance) -
                                     palette_.begin());
}

}  // namespace throng::ui
