#include "math/random.hpp"
#include "space/cell_grid.hpp"
#include "space/nearest.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <limits>

namespace throng {
namespace {

struct Cloud {
    Points points;
    double radius = 1;
    Topology topology;

    double distance(std::uint32_t a, std::uint32_t b) const {
        return length(topology.offset(points[a], points[b]));
    }
};

/// Clumps of all sizes, spread over anything from one cell to billions.
Cloud random_scene(std::uint64_t seed) {
    Random random(seed, Purpose("scene"), 0);
    const auto magnitude = [&](double low, double high) {
        return std::pow(10, random.between(low, high));
    };
    Cloud cloud{.radius = magnitude(-1, 2)};
    const bool torus = random.fraction() < 0.5;
    const Vec2 size{std::round(magnitude(0, torus ? 5 : 8)), std::round(magnitude(0, 5))};
    cloud.points.resize(static_cast<std::uint32_t>(random.between(0, 300)));
    Vec2 centre;
    double spread = cloud.radius;
    for (std::uint32_t index = 0; index < cloud.points.size(); ++index) {
        if (random.fraction() < 0.03) {
            centre = {random.between(-size.x, size.x), random.between(-size.y, size.y)};
            spread = cloud.radius * magnitude(-2, 1.5);
        }
        cloud.points.set(index, centre + random.direction() * random.between(0, spread));
    }
    if (torus) {
        cloud.topology.period = size;
        for (std::uint32_t index = 0; index < cloud.points.size(); ++index)
            cloud.points.set(index, Topology{size}.at_home(cloud.points[index]));
    }
    return cloud;
}

CellGrid grid_of(const Cloud& cloud) {
    CellGrid grid;
    grid.build(cloud.points, bounds_of(cloud.points), cloud.radius, cloud.topology);
    return grid;
}

std::vector<std::uint32_t> candidates_of(const Block& block) {
    std::vector<std::uint32_t> all;
    for (const IndexRange range : block.candidates()) {
        for (std::uint32_t place = range.begin; place < range.end; ++place) all.push_back(place);
    }
    return all;
}

RC_GTEST_PROP(Grid, OffersEveryNeighbourOnceInAscendingOrder, (std::uint64_t seed)) {
    const Cloud cloud = random_scene(seed);
    const CellGrid grid = grid_of(cloud);
    const auto order = grid.order();
    for (const std::uint32_t width : {1, 4, 16}) {
        for (IndexRange rest{0, cloud.points.size()}; rest.size() > 0;) {
            const std::uint32_t row = grid.row_of(rest.begin);
            const Block block =
                grid.block_of({rest.begin, std::min(rest.begin + width, grid.end_of(row))}, row);
            const auto candidates = candidates_of(block);
            RC_ASSERT(std::ranges::adjacent_find(candidates, std::greater_equal()) ==
                      candidates.end());
            for (std::uint32_t pair = 0; pair < block.members.size() * order.size(); ++pair) {
                const std::uint32_t self = order[block.members.begin + pair % block.members.size()];
                const std::uint32_t other = pair / block.members.size();
                if (cloud.distance(self, order[other]) > cloud.radius) continue;
                RC_ASSERT(std::ranges::binary_search(candidates, other));
                RC_ASSERT(block.at_seam ||
                          length(cloud.points[self] - cloud.points[order[other]]) <= cloud.radius);
            }
            rest.begin = block.members.end;
        }
    }
}

RC_GTEST_PROP(Grid, MemoryIsProportionalToTheCount, (std::uint64_t seed)) {
    const Cloud cloud = random_scene(seed);
    RC_ASSERT(grid_of(cloud).layout().slice_count() <= 2 * cloud.points.size() + 1024);
}

RC_GTEST_PROP(Grid, FindsTheNearestAtAnyDistance, (std::uint64_t seed)) {
    const Cloud cloud = random_scene(seed);
    RC_PRE(cloud.points.size() > 1U);
    std::vector<float> found(cloud.points.size(), std::numeric_limits<float>::infinity());
    find_distant_nearest(cloud.points, cloud.topology, 1e-3, found, {});
    for (std::uint32_t self = 0; self < found.size(); ++self) {
        double nearest = std::numeric_limits<double>::infinity();
        for (std::uint32_t other = 0; other < found.size(); ++other) {
            if (other != self) nearest = std::min(nearest, cloud.distance(self, other));
        }
        RC_ASSERT(found[self] == static_cast<float>(nearest));
    }
}

/// Four points in each of 100 by 100 cells.
Cloud lattice() {
    Cloud cloud{.radius = 1 / (1 + 1.0 / 1024)};
    cloud.points.resize(40'000);
    for (std::uint32_t index = 0; index < 40'000; ++index) {
        const std::uint32_t row = index / 200;
        cloud.points.set(index, {0.25 + 0.5 * (index % 200), 0.25 + 0.5 * row});
    }
    return cloud;
}

TEST(Grid, CountsThePairsInNineCells) {
    // Along one axis, 100 cells make 298 ordered pairs that are the same or adjacent.
    EXPECT_EQ(grid_of(lattice()).adjacent_pairs(), 298 * 298 * 16 - 40'000);
}

TEST(Grid, FarStragglersDoNotEnlargeTheCells) {
    Cloud cloud = lattice();
    const std::uint64_t without = grid_of(cloud).adjacent_pairs();
    cloud.points.set(0, {1e9, 1e9});
    cloud.points.set(1, {-1e9, 3});
    EXPECT_LT(grid_of(cloud).adjacent_pairs(), without + 100);
}

}  // namespace
}  // namespace throng
