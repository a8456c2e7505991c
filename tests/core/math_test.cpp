#include "math/random.hpp"
#include "math/trig.hpp"
#include "text/numbers.hpp"

#include <gtest/gtest.h>

#include <array>
#include <numbers>
#include <set>

namespace throng {
namespace {

constexpr Purpose purpose("test");

TEST(Trig, MatchesTheCLibrary) {
    for (int thousandths = -3000; thousandths <= 3000; ++thousandths) {
        const double turns = thousandths / 1000.0;
        const double radians = turns * 2 * std::numbers::pi;
        const Vec2 direction = direction_at(turns);
        ASSERT_NEAR(direction.x, std::cos(radians), 1e-14);
        ASSERT_NEAR(direction.y, std::sin(radians), 1e-14);
        ASSERT_NEAR(std::remainder(turns_of(direction * 7.0) - turns, 1.0), 0, 1e-15);
    }
    EXPECT_EQ(turns_of({}), 0);
}

TEST(Random, EveryPartOfTheKeyMatters) {
    const std::set<double> firsts{
        Random(1, purpose, 2, 3).fraction(),          Random(2, purpose, 2, 3).fraction(),
        Random(1, Purpose("other"), 2, 3).fraction(), Random(1, purpose, 3, 3).fraction(),
        Random(1, purpose, 2, 4).fraction(),          Random(1, purpose, 3, 2).fraction()};
    EXPECT_EQ(firsts.size(), 6);
    EXPECT_TRUE(firsts.contains(Random(1, purpose, 2, 3).fraction()));
}

TEST(Random, SuccessiveDrawsFillTheSquareEvenly) {
    constexpr int side = 10;
    constexpr int expected = 1000;
    std::array<std::array<int, side>, side> hits{};
    for (int agent = 0; agent < side * side * expected; ++agent) {
        Random random(1, purpose, agent);
        const auto row = static_cast<std::size_t>(side * random.fraction());
        ++hits.at(row).at(static_cast<std::size_t>(side * random.fraction()));
    }
    double chi_squared = 0;
    for (const auto& row : hits) {
        for (const double count : row)
            chi_squared += (count - expected) * (count - expected) / expected;
    }
    // The 0.1% and 99.9% points for 99 degrees of freedom.
    EXPECT_GT(chi_squared, 61);
    EXPECT_LT(chi_squared, 148);
}

TEST(Math, RoughDirectionsAreGoodToNinePlaces) {
    for (int thousandth = -3000; thousandth <= 3000; ++thousandth)
        ASSERT_LT(
            length(rough_direction_at(thousandth / 1000.0) - direction_at(thousandth / 1000.0)),
            1e-9);
}

TEST(Math, NumbersOfAnySizeAreRounded) {
    EXPECT_EQ(to_figures(0.012345, 2), 0.012);
    EXPECT_EQ(to_figures(-1234.5, 2), -1200);
    EXPECT_EQ(as_rounded(0.012345, 2), 0.012);
    EXPECT_EQ(as_rounded(99.7, 2), 100);
    EXPECT_EQ(as_rounded(-1234.4, 2), -1234);
}

}  // namespace
}  // namespace throng
