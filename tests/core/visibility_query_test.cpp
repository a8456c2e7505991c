#include "geometry/visibility_query.hpp"
#include "math/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace throng {
namespace {

/// Short walls and places in a square. On a lattice, many lines of sight graze a wall's end.
struct Thicket {
    explicit Thicket(bool on_a_lattice) {
        Random random(1, Purpose("lookout"), 0);
        const auto anywhere = [&] {
            const double x = random.between(0, 100);
            const Vec2 place{x, random.between(0, 100)};
            return on_a_lattice ? Vec2{std::round(place.x), std::round(place.y)} : place;
        };
        std::vector<Geometry> lines(600);
        for (Geometry& line : lines) {
            const Vec2 from = anywhere();
            const Vec2 way = on_a_lattice ? direction_at(std::round(4 * random.fraction()) / 4)
                                          : random.direction();
            line = Geometry::line({from, from + way * random.between(1, 12)});
        }
        walls = Walls({}, lines);
        places.resize(2000);
        std::ranges::generate(places, anywhere);
    }

    Walls walls;
    std::vector<Vec2> places;
};

TEST(VisibilityQuery, MissesNothingThatBruteForceSeesAndPassesOverMostOfTheRest) {
    for (const bool on_a_lattice : {false, true}) {
        const auto [walls, places] = Thicket(on_a_lattice);
        const VisibilityQuery query(walls,
                                    std::vector<std::optional<Vec2>>(places.begin(), places.end()));

        std::size_t visible = 0;
        std::size_t offered = 0;
        for (const Vec2 eye : std::span(places).first(100)) {
            const std::vector<std::uint32_t> candidates = query.look_all_round({eye});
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

TEST(VisibilityQuery, HorizonByHorizonFindsAllThatADiscCanWalkToBetweenPillars) {
    constexpr double radius = 0.2;
    std::vector<Geometry> pillars;
    std::vector<Vec2> places;
    for (int row = 0; row < 40; ++row) {
        for (int column = 0; column < 40; ++column) {
            const Vec2 corner{3.0 * column, 3.0 * row};
            pillars.push_back(Geometry::rectangle({corner, corner + Vec2{1, 1}}));
            places.insert(places.end(), {corner - Vec2{0.21, 0.21}, corner + Vec2{1.21, -0.21},
                                         corner + Vec2{2, 2}});
        }
    }
    const Walls walls({}, pillars);
    const VisibilityQuery query(walls,
                                std::vector<std::optional<Vec2>>(places.begin(), places.end()));

    std::size_t beyond_the_first_horizon = 0;
    for (std::size_t from = 0; from < places.size(); from += 97) {
        const VisibilityQuery::Eye eye{places[from], radius};
        auto [near, wedges] = query.look_nearby(eye, {});
        std::set<std::uint32_t> seen(near.begin(), near.end());
        while (!wedges.empty()) {
            const VisibilityQuery::View further = query.look_into(eye, wedges.back());
            wedges.pop_back();
            wedges.insert(wedges.end(), further.beyond.begin(), further.beyond.end());
            seen.insert(further.places.begin(), further.places.end());
        }
        for (std::uint32_t place = 0; place < places.size(); ++place) {
            if (!walls.can_walk({eye.position, places[place]}, radius)) continue;
            ASSERT_TRUE(seen.contains(place)) << from << " to " << place;
            if (!std::ranges::binary_search(near, place)) ++beyond_the_first_horizon;
        }
        EXPECT_LT(seen.size(), places.size() / 8);
    }
    EXPECT_GT(beyond_the_first_horizon, 1000);
}

}  // namespace
}  // namespace throng
