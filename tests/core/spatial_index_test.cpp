// Every form of the index, against brute force.

#include "math/random.hpp"
#include "support/support.hpp"

#include <throng/spatial_index.hpp>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <limits>

namespace throng {
namespace {

using testing::HasSubstr;
using Found = std::vector<Neighbour>;

enum class Spread : std::uint8_t {
    Uniform,
    Clumped,
    Collinear,
    Coincident,
    Lattice,
    FarAway,
    Empty
};

Vec2 draw_point(Spread spread, Random& random) {
    const Vec2 even{random.between(0, 100), random.between(0, 100)};
    const double pick = std::floor(random.between(0, 4));
    switch (spread) {
        case Spread::Clumped: return Vec2{30 * pick, 20 * pick} + even / 500;
        case Spread::Collinear: return {even.x, 7};
        case Spread::Coincident: return {pick, 1};
        // Whole numbers put points exactly on the edge of a search, and make ties.
        case Spread::Lattice: return {std::floor(even.x / 5), std::floor(even.y / 5)};
        case Spread::FarAway:
            return even + Vec2{1, -1} *
                              std::array{0.0, 1e9, -1e17, 1e140}.at(static_cast<std::size_t>(pick));
        case Spread::Uniform:
        case Spread::Empty: break;
    }
    return even;
}

/// The truth, by trying every point, and on a torus every nearby image of it.
struct BruteForce {
    std::vector<Vec2> points;
    std::optional<Vec2> period;

    std::vector<Vec2> images(std::size_t index) const {
        if (!period) return {points[index]};
        std::vector<Vec2> all;
        for (const double across : {-2, -1, 0, 1, 2}) {
            for (const double up : {-2, -1, 0, 1, 2})
                all.push_back(points[index] + Vec2{across * period->x, up * period->y});
        }
        return all;
    }

    Found within(Vec2 centre, double radius, std::optional<std::size_t> but = {}) const {
        Found found;
        for (std::size_t index = 0; index < points.size(); ++index) {
            double least = std::numeric_limits<double>::infinity();
            for (const Vec2 image : images(index))
                least = std::min(least, dot(image - centre, image - centre));
            if (index != but && least <= radius * radius) found.push_back({index, least});
        }
        return found;
    }

    Found nearest(Vec2 centre, std::size_t count, std::optional<std::size_t> but = {}) const {
        Found found = within(centre, std::numeric_limits<double>::infinity(), but);
        std::ranges::stable_sort(found, {}, &Neighbour::distance_squared);
        found.resize(std::min(count, found.size()));
        return found;
    }

    std::vector<std::size_t> inside(Rect box) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (std::ranges::any_of(images(index), [&](Vec2 image) { return box.contains(image); }))
                found.push_back(index);
        }
        return found;
    }
};

void check_against(const BruteForce& truth, const SpatialIndex& index, Vec2 centre,
                   Random& random) {
    const double radius = std::array{0.0, 0.125, 1.0, 5.0, 25.0, 1e200}.at(random.bits() % 6);
    const std::size_t count = random.bits() % 12;
    Found found;
    const auto keep = [&](Neighbour neighbour) { found.push_back(neighbour); };
    index.for_each_within(centre, radius, keep);
    RC_ASSERT(found == truth.within(centre, radius));
    RC_ASSERT(index.k_nearest(centre, count) == truth.nearest(centre, count));
    RC_ASSERT(index.nearest(centre).has_value() == !truth.points.empty());

    const Rect box{centre, centre + Vec2{std::floor(random.between(0, 120)),
                                         std::floor(random.between(0, 20))}};
    std::vector<std::size_t> inside;
    index.for_each_in_rectangle(box.low, box.high,
                                [&](std::size_t point) { inside.push_back(point); });
    RC_ASSERT(inside == truth.inside(box));
    if (truth.points.empty()) return;

    RC_ASSERT(index.nearest(centre) == truth.nearest(centre, 1).front());
    const std::size_t member = random.bits() % truth.points.size();
    found.clear();
    index.for_each_neighbour(member, radius, keep);
    RC_ASSERT(found == truth.within(truth.points[member], radius, member));
    const Found nearest = truth.nearest(truth.points[member], count + 1, member);
    RC_ASSERT(index.k_nearest_neighbours(member, count + 1) == nearest);
    const auto first = nearest.empty() ? std::nullopt : std::optional(nearest.front());
    RC_ASSERT(index.nearest_neighbour(member) == first);
}

class SpatialIndexOf : public testing::TestWithParam<Spread> {
protected:
    static std::vector<Vec2> draw_points(Random& random) {
        std::vector<Vec2> points(GetParam() == Spread::Empty ? 0 : random.bits() % 400);
        for (Vec2& point : points) point = draw_point(GetParam(), random);
        return points;
    }
    static double draw_cell_size(Random& random) {
        return std::array{1e-3, 1.0, 7.3, 1e4}.at(random.bits() % 4);
    }
};

TEST_P(SpatialIndexOf, GridAndTreesAgreeWithBruteForce) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed, Purpose("test"), 0);
        const std::vector<Vec2> points = draw_points(random);
        BruteForce truth;
        GrowingIndex growing;
        for (const Vec2 point : points) {
            RC_ASSERT(growing.add(point) == truth.points.size());
            truth.points.push_back(point);
            if (random.fraction() < 0.03)
                check_against(truth, growing, draw_point(GetParam(), random), random);
        }
        const auto grid = SpatialIndex::grid(points, draw_cell_size(random));
        const auto tree = SpatialIndex::tree(points);
        for (const Spread asked : {GetParam(), GetParam(), Spread::Uniform, Spread::FarAway}) {
            for (const SpatialIndex* index :
                 std::array<const SpatialIndex*, 3>{&grid, &tree, &growing})
                check_against(truth, *index, draw_point(asked, random), random);
        }
    }));
}

TEST_P(SpatialIndexOf, TheTorusAgreesWithBruteForce) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        constexpr Vec2 period{100, 60};
        // In 1,024ths, so that adding a period rounds nothing, and both sides get the same bits.
        const auto tidy = [](Vec2 point) {
            return Vec2{std::round(point.x * 1024), std::round(point.y * 1024)} / 1024;
        };
        const auto near_home = [&](Vec2 point) {
            return Vec2{std::fmod(point.x, period.x), std::fmod(point.y, period.y)};
        };
        Random random(seed, Purpose("test"), 0);
        std::vector<Vec2> points = draw_points(random);
        BruteForce truth{.period = period};
        for (Vec2& point : points) truth.points.push_back(near_home(point = tidy(point)));
        const auto torus = SpatialIndex::torus(points, draw_cell_size(random), period);
        for (const Spread asked : {GetParam(), GetParam(), Spread::Uniform, Spread::Lattice})
            check_against(truth, torus, near_home(tidy(draw_point(asked, random))), random);
    }));
}

INSTANTIATE_TEST_SUITE_P(Points, SpatialIndexOf,
                         testing::Values(Spread::Uniform, Spread::Clumped, Spread::Collinear,
                                         Spread::Coincident, Spread::Lattice, Spread::FarAway,
                                         Spread::Empty));

TEST(SpatialIndex, AHugeAnswerComesInOrderToo) {
    BruteForce truth{std::vector<Vec2>(300'000)};
    Random random(1, Purpose("test"), 0);
    for (Vec2& point : truth.points) point = draw_point(Spread::Uniform, random);
    Found found;
    SpatialIndex::grid(truth.points, 1).for_each_within({40, 50}, 30, [&](Neighbour one) {
        found.push_back(one);
    });
    EXPECT_TRUE(found == truth.within({40, 50}, 30));
}

TEST_P(SpatialIndexOf, DeepTreesAgreeWithBruteForceInWhateverOrderThePointsCome) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed, Purpose("test"), 0);
        BruteForce truth{std::vector<Vec2>(GetParam() == Spread::Empty ? 0 : random.bits() % 3000)};
        std::vector<Vec2>& points = truth.points;
        for (Vec2& point : points) point = draw_point(GetParam(), random);
        // Rising and then falling gives the worst of pivots, at the middle.
        std::ranges::sort(points, {}, &Vec2::x);
        std::vector<Vec2> falling;
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (index % 2 == 1)
                falling.push_back(points[index]);
            else
                points[index / 2] = points[index];
        }
        std::ranges::copy(falling, points.rbegin());
        check_against(truth, SpatialIndex::tree(points), draw_point(GetParam(), random), random);
    }));
}

TEST(SpatialIndex, BadInputIsNamed) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector<Vec2> good{{0, 0}, {1, 1}};
    const std::vector<Vec2> bad{{0, 0}, {1, nan}};
    const auto index = SpatialIndex::grid(good, 1);
    const auto ignore = [](auto /*found*/) {};
    GrowingIndex growing;
    EXPECT_THAT(test::refusal_of([&] { SpatialIndex::tree(bad); }),
                HasSubstr("point 1 = [1, nan]"));
    EXPECT_THAT(test::refusal_of([&] { SpatialIndex::grid(good, 0); }),
                HasSubstr("cell_size = 0: must be a number from 1e-100 to 1e+150"));
    EXPECT_THAT(test::refusal_of([&] { SpatialIndex::torus(good, 1, {5, -5}); }),
                HasSubstr("period.y = -5"));
    EXPECT_THAT(test::refusal_of([&] { index.for_each_within({}, -1, ignore); }),
                HasSubstr("radius = -1: must be a number from 0 to inf"));
    EXPECT_THAT(test::refusal_of([&] { index.for_each_neighbour(2, 1, ignore); }),
                HasSubstr("no member 2"));
    EXPECT_THAT(test::refusal_of([&] { index.for_each_in_rectangle({1, 0}, {0, 1}, ignore); }),
                HasSubstr("corner"));
    EXPECT_THAT(test::refusal_of([&] { index.nearest({nan, 0}); }), HasSubstr("point = [nan, 0]"));
    EXPECT_THAT(test::refusal_of([&] { growing.add({nan, 0}); }), HasSubstr("point = [nan, 0]"));
    EXPECT_EQ(growing.size(), 0);
}

}  // namespace
}  // namespace throng
