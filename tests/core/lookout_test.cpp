#include "geometry/lookout.hpp"
#include "math/random.hpp"

#include <gtest/gtest.h>

namespace throng {
namespace {

TEST(Lookout, MissesNothingThatBruteForceSeesAndPassesOverMostOfTheRest) {
    for (const bool on_a_lattice : {false, true}) {
        Random random(1, Purpose("lookout"), 0);
        const auto anywhere = [&] {
            const double x = random.between(0, 100);
            const Vec2 place{x, random.between(0, 100)};
            return on_a_lattice ? Vec2{std::round(place.x), std::round(place.y)} : place;
        };
        std::vector<Figure> lines(600);
        for (Figure& line : lines) {
            const Vec2 from = anywhere();
            const Vec2 way = on_a_lattice ? direction_at(std::round(4 * random.fraction()) / 4)
                                          : random.direction();
            line = Figure::line({from, from + way * random.between(1, 12)});
        }
        const Walls walls({}, lines);
        std::vector<Vec2> places(2000);
        std::ranges::generate(places, anywhere);
        const Lookout lookout(walls, places);

        std::size_t visible = 0;
        std::size_t offered = 0;
        for (const Vec2 eye : std::span(places).first(100)) {
            const std::vector<std::uint32_t> candidates = lookout.candidates_from(eye);
            offered += candidates.size();
            for (std::uint32_t place = 0; place < places.size(); ++place) {
                if (!walls.is_clear({eye, places[place]}, 1e-9)) continue;
                ++visible;
                ASSERT_TRUE(std::ranges::binary_search(candidates, place));
            }
        }
        EXPECT_GT(visible, 500);
        EXPECT_LT(offered, 4 * visible);
    }
}

}  // namespace
}  // namespace throng
