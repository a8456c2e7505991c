#include "track_formats/seams.hpp"

#include "math/moments.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <bitset>

namespace throng::tracking {

Seam seam_along(double Vec2::* axis, std::span<const Tracks::Sighting> sightings) {
    constexpr std::size_t fewest_leaps = 3;
    constexpr std::size_t strips = 10;
    const auto place = [axis](const Tracks::Sighting& sighting) { return sighting.position.*axis; };
    const auto [least, most] = std::ranges::minmax(sightings, {}, place);
    const double extent = place(most) - place(least);
    if (extent == 0) return {};
    const auto move_to = [&](std::size_t row) -> std::optional<double> {
        if (row == 0 || row >= sightings.size() ||
            sightings[row - 1].track != sightings[row].track ||
            sightings[row - 1].frame + 1 != sightings[row].frame)
            return std::nullopt;
        return place(sightings[row]) - place(sightings[row - 1]);
    };
    const auto is_leap = [&](double move) { return std::abs(move) > extent / 2; };

    Seam seam;
    std::bitset<strips + 1> visited;
    double longest_move = 0;
    double shortest_leap = extent;
    Moments periods;
    for (std::size_t row = 0; row < sightings.size(); ++row) {
        visited.set(
            static_cast<std::size_t>((place(sightings[row]) - place(least)) / extent * strips));
        const double move = move_to(row).value_or(0);
        if (!is_leap(move)) {
            longest_move = std::max(longest_move, std::abs(move));
            continue;
        }
        ++seam.leaps;
        shortest_leap = std::min(shortest_leap, std::abs(move));
        // Had there been no edge, it would have moved much as it did before and after.
        Moments usual;
        for (const auto beside : {move_to(row - 1), move_to(row + 1)}) {
            if (beside && !is_leap(*beside)) usual.add(*beside);
        }
        periods.add(std::abs(move - usual.mean()));
    }
    // One that stands still while its tracker flickers has leaps too, but is seen nowhere between.
    if (seam.leaps < fewest_leaps || visited.count() < strips - 1 || longest_move > extent / 4 ||
        shortest_leap < extent - 2 * longest_move)
        return seam;

    seam.period = std::max(periods.mean(), extent);
    const double doubt =
        4 * periods.standard_deviation() / std::sqrt(static_cast<double>(seam.leaps)) +
        1e-6 * extent;
    for (int digits = 1; digits <= 7; ++digits) {
        const double round = to_figures(seam.period, digits);
        if (round >= extent && std::abs(round - seam.period) <= doubt) return {round, seam.leaps};
    }
    return seam;
}

}  // namespace throng::tracking
