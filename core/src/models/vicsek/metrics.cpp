#include "math/mean.hpp"
#include "math/trig.hpp"
#include "models/vicsek/observation.hpp"

#include <array>

namespace throng::vicsek {
namespace {

Reading polarisation(const Observation& now) {
    const std::optional<Vec2> heading = mean_of(now.engine.particles().velocities);
    return heading ? Reading(std::min(1.0, length(*heading))) : std::nullopt;
}

Reading banding(const Observation& now) {
    constexpr std::size_t most_crests = 3;
    const Points& positions = now.engine.particles().positions;
    if (positions.size() == 0) return std::nullopt;

    // For each number of crests across and up, the waves that lean one way and the other.
    std::array<Vec2, 2 * (most_crests + 1) * (most_crests + 1)> waves{};
    for (std::uint32_t place = 0; place < positions.size(); ++place) {
        const Vec2 turns = positions[place] / now.engine.parameters().size;
        const Vec2 once_across = direction_at(turns.x);
        const Vec2 once_up = direction_at(turns.y);
        std::size_t wave = 0;
        Vec2 across{1, 0};
        for (std::size_t columns = 0; columns <= most_crests; ++columns) {
            Vec2 up{1, 0};
            for (std::size_t rows = 0; rows <= most_crests; ++rows) {
                waves[wave++] += rotated(across, up);
                waves[wave++] += rotated(across, {up.x, -up.y});
                up = rotated(up, once_up);
            }
            across = rotated(across, once_across);
        }
    }
    double strongest = 0;
    // The first two have no crests, and only count the particles.
    for (const Vec2 wave : std::span(waves).subspan(2))
        strongest = std::max(strongest, length(wave));
    return std::min(1.0, strongest / positions.size());
}

Reading mean_neighbours(const Observation& now) {
    return mean_over(now.engine.neighbour_counts(now.stop), [](double count) { return count; });
}

}  // namespace

const MetricTable<const Observation>& metric_table() {
    // clang-format off
    static const MetricTable<const Observation> table{
        {polarisation, {
            .key = "polarisation", .label = "Polarisation", .range = Range{0, 1},
            .help = "The length of the mean heading: 1 when all go one way."}},
        {banding, {
            .key = "banding", .label = "Banding",
            .help = "The strongest wave of density with up to three crests each way: about 2/√count when they are spread evenly, and 1 when all are in a line."}},
        {mean_neighbours, {
            .key = "mean_neighbours", .label = "Mean neighbours", .unit = "particles",
            .help = "How many others are within the radius, on average."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::vicsek
