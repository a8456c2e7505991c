#include "geometry/wkt.hpp"
#include "math/random.hpp"
#include "support/support.hpp"

#include <throng/crowd.hpp>

#include <gtest/gtest.h>

namespace throng {
namespace {

void walk(Crowd& crowd, double seconds) {
    for (int step = 0; step < seconds / crowd.parameters().time_step; ++step) crowd.step();
}

bool has_arrived(const Walker& walker) {
    return length(walker.position - walker.goal.value()) <= walker.radius.value();
}

/// Every edge is looked at, with none of the crowd's own indexes.
double distance_to_walls(Segment move, std::span<const Geometry> walls) {
    double least = 1e9;
    for (const Geometry& geometry : walls)
        geometry.for_each_edge(
            [&](Segment edge) { least = std::min(least, distance_between(move, edge)); });
    return least;
}

/// Steps once, and fails if any body touched a wall at any moment of its move.
testing::AssertionResult steps_clear_of(Crowd& crowd, std::span<const Geometry> walls) {
    const std::vector<Walker> before = crowd.walkers();
    crowd.step();
    for (const Walker& walker : crowd.walkers()) {
        const Vec2 from = std::ranges::lower_bound(before, walker.id, {}, &Walker::id)->position;
        const double gap = distance_to_walls({from, walker.position}, walls);
        if (gap < walker.radius.value() * (1 - 1e-6))
            return testing::AssertionFailure()
                   << "walker " << walker.id << " is " << gap << " from a wall";
    }
    return testing::AssertionSuccess();
}

TEST(CrowdPromises, TwoWhoSwapPlacesWithoutJitterBothArrive) {
    for (const Vec2 end : {Vec2{5, 0}, Vec2{0, 5}, Vec2{3, 4}, Vec2{-1.7, 4.3}}) {
        Crowd crowd({.jitter = 0});
        crowd.add({.position = -end, .goal = end});
        crowd.add({.position = end, .goal = -end});
        double nearest = 10;
        for (int step = 0; step < 600; ++step) {
            crowd.step();
            const auto pair = crowd.walkers();
            ASSERT_LT(length(pair[0].position + pair[1].position), 1e-6) << "they bow out equally";
            nearest = std::min(nearest, length(pair[0].position - pair[1].position));
        }
        EXPECT_GE(nearest, 0.4 - 1e-6);
        EXPECT_LT(nearest, 0.41);
        EXPECT_TRUE(std::ranges::all_of(crowd.walkers(), has_arrived));
    }
}

TEST(CrowdPromises, WalkersOnOneSpotComeApart) {
    for (const int count : {2, 3, 12}) {
        Crowd crowd({.jitter = 0});
        for (int index = 0; index < count; ++index) crowd.add({.preferred_velocity = Vec2{}});
        walk(crowd, 3);
        for (const Walker& one : crowd.walkers()) {
            for (const Walker& other : crowd.walkers())
                EXPECT_TRUE(one.id == other.id || length(one.position - other.position) > 0.399)
                    << count;
        }
    }
}

TEST(CrowdPromises, NoPairComesToOverlapUnlessOneIsJammed) {
    Crowd crowd;
    for (int index = 0; index < 60; ++index)
        crowd.add({.position = direction_at(index / 60.0) * 11,
                   .goal = direction_at(index / 60.0) * -11});
    int jams = 0;
    for (int step = 0; step < 1500; ++step) {
        crowd.step();
        const auto all = crowd.walkers();
        for (const Walker& one : all) {
            jams += one.jammed ? 1 : 0;
            for (const Walker& other : std::span(all).first(one.id)) {
                const double overlap = (0.4 - length(one.position - other.position)) / 0.2;
                ASSERT_LT(overlap, one.jammed || other.jammed ? 0.1 : 1e-4) << step;
            }
        }
    }
    EXPECT_GT(jams, 1000);
}

TEST(CrowdPromises, WallsAreSolidFromEverySideHoweverWoundOrThin) {
    for (const std::string wall :
         {"POLYGON ((-1 -1, 1 -1, 1 1, -1 1))", "POLYGON ((-1 -1, -1 1, 1 1, 1 -1))",
          "LINESTRING (0 -1, 0 1)", "POLYGON ((0 -1, 0.000001 0, 0 1))"}) {
        Crowd crowd({.routing = false}, {.obstacles = wall});
        for (int index = 0; index < 60; ++index) {
            const Vec2 way = direction_at(index / 60.0);
            crowd.add({.position = way * 5, .goal = way * -5});
        }
        const std::vector<Geometry> walls = parse_wkt(wall);
        for (int step = 0; step < 600; ++step) ASSERT_TRUE(steps_clear_of(crowd, walls)) << wall;
    }
}

TEST(CrowdPromises, NobodyReactsToOthersThroughAWall) {
    Crowd alone({.jitter = 0}, {.obstacles = "LINESTRING (0 -20, 0 20)"});
    alone.add({.position = {-0.3, 0}, .preferred_velocity = Vec2{0.3, 1}});
    alone.add({.position = {-0.35, 2.8}, .preferred_velocity = Vec2{0.3, -1}});
    // Enough to fill every place among the nearest, and so to hide the one who matters.
    Crowd beside = alone;
    for (int index = 0; index < 60; ++index) {
        const std::div_t cell = std::div(index, 3);
        beside.add({.position = {0.21 + 0.41 * cell.rem, 0.41 * cell.quot - 3},
                    .preferred_velocity = Vec2{-1, 0}});
    }
    walk(alone, 3);
    walk(beside, 3);
    EXPECT_EQ(beside.walkers()[0].position, alone.walkers()[0].position);
    EXPECT_EQ(beside.walkers()[1].position, alone.walkers()[1].position);
}

Geometry random_star(Random& random, Vec2 centre, Range reach) {
    const int corners = 4 + static_cast<int>(random.between(0, 10));
    const double sense = random.fraction() < 0.5 ? 1 : -1;
    Polyline ring(corners);
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 way = direction_at(sense * (corner + random.between(0, 0.9)) / corners);
        ring[corner] = centre + way * random.between(reach.low, reach.high);
    }
    return {{ring}};
}

bool all_are_in_only_the_first(const Crowd& crowd, std::span<const Geometry> geometries) {
    return std::ranges::all_of(crowd.walkers(), [&](const Walker& walker) {
        return std::ranges::all_of(geometries, [&](const Geometry& geometry) {
            return geometry.contains(walker.position) == (&geometry == &geometries.front());
        });
    });
}

void expect_the_same_in_long_steps(const Crowd& start, double seconds, const Crowd& end) {
    Crowd crowd = start;
    CrowdParameters parameters = crowd.parameters();
    parameters.time_step = 0.5;
    crowd.set_parameters(parameters);
    walk(crowd, seconds);
    EXPECT_TRUE(std::ranges::equal(crowd.walkers(), end.walkers(), {}, &Walker::position,
                                   &Walker::position));
}

TEST(CrowdPromises, AmongRandomPolygonsNobodyEverEntersAWall) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed, Purpose("test"), 0);
        const Vec2 centre = seed % 3 == 0 ? Vec2{691'234, 5'642'109} : Vec2{};
        const auto anywhere = [&] { return centre + random.direction() * random.between(0, 6); };
        std::vector walls{random_star(random, centre, {4, 9})};
        for (int obstacle = 0; obstacle < 4; ++obstacle) {
            walls.push_back(random_star(random, anywhere(), {0.05, 1.5}));
            const Vec2 end = anywhere();
            walls.push_back(
                Geometry::line({end, end + random.direction() * random.between(0.01, 4)}));
        }
        // A move is straight only if its step has no substeps.
        const bool is_slow = seed % 5 == 0;
        const CrowdParameters parameters{.max_speed = random.between(1, is_slow ? 3 : 6),
                                         .obstacle_time_horizon = random.between(0.01, 2),
                                         .routing = seed % 2 == 0,
                                         .time_step = is_slow ? 1.0 / 60 : 1.0 / 120};
        Crowd crowd(parameters, {to_wkt(walls.front()), to_wkt(std::span(walls).subspan(1))}, seed);
        // They may start on top of one another, and half press towards one place.
        const Vec2 crush = anywhere();
        for (int attempt = 0; attempt < 150; ++attempt) {
            Walker walker{.position = anywhere(), .radius = random.between(0.1, 0.35)};
            if (attempt % 2 == 0) walker.preferred_velocity = (crush - walker.position) * 2;
            if (attempt % 2 != 0) walker.goal = anywhere();
            test::refusal_of([&] { crowd.add(walker); });
        }
        ASSERT_GT(crowd.size(), 10) << seed;
        ASSERT_TRUE(all_are_in_only_the_first(crowd, walls)) << seed;
        const Crowd start = crowd;
        for (int step = 0; step < 420; ++step) ASSERT_TRUE(steps_clear_of(crowd, walls)) << seed;
        if (is_slow) expect_the_same_in_long_steps(start, 7, crowd);
    }
}

TEST(CrowdPromises, AmongRandomPolygonsALoneWalkerNeverSticks) {
    int walks = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed, Purpose("test"), 1);
        const auto anywhere = [&] { return random.direction() * random.between(0, 7); };
        std::vector<Geometry> walls;
        for (int obstacle = 0; obstacle < 8; ++obstacle) {
            walls.push_back(random_star(random, anywhere(), {0.1, 2}));
            const Vec2 end = anywhere();
            walls.push_back(
                Geometry::line({end, end + random.direction() * random.between(0.1, 5)}));
        }
        Crowd crowd({.jitter = seed % 2 == 0 ? 0.05 : 0}, {.obstacles = to_wkt(walls)}, seed);
        const Walker walker{
            .position = anywhere(), .goal = anywhere(), .radius = random.between(0.1, 0.3)};
        if (!test::refusal_of([&] { crowd.add(walker); }).empty()) continue;
        crowd.step();
        if (crowd.walkers().front().stranded) continue;
        walk(crowd, 45);
        EXPECT_TRUE(has_arrived(crowd.walkers().front())) << seed;
        ++walks;
    }
    EXPECT_GT(walks, 100);
}

TEST(CrowdPromises, OneWhoIsCarriedOffItsPathFindsTheShorterWay) {
    Crowd crowd({}, {.obstacles = "LINESTRING (0 -5, 0 5)"});
    crowd.add({.position = {-2, 1}, .goal = Vec2{2, 0}});
    crowd.step();
    EXPECT_GT(crowd.walkers().front().velocity.y, 1);
    for (int step = 0; step < 200; ++step)
        crowd.step([](const Walker& /*walker*/) { return Vec2{0, -1.4}; });
    walk(crowd, 7);
    EXPECT_TRUE(has_arrived(crowd.walkers().front())) << "round the top is over 14 m";
}

TEST(Rimea, Test1KeepsItsSpeedAlongACorridor) {
    Crowd crowd({.max_speed = 1.33}, {.walkable = "POLYGON ((-1 0, 42 0, 42 2, -1 2))"});
    crowd.add({.position = {0, 1}, .goal = Vec2{41, 1}});
    walk(crowd, 26);
    EXPECT_LT(crowd.walkers().front().position.x, 40);
    walk(crowd, 8);
    EXPECT_GT(crowd.walkers().front().position.x, 40);
}

TEST(Rimea, Test6RoundsACornerWithoutCuttingIt) {
    const std::string corner = "POLYGON ((0 0, 12 0, 12 12, 10 12, 10 2, 0 2))";
    Crowd crowd({}, {.walkable = corner, .exits = "LINESTRING (10 12, 12 12)"});
    for (int index = 0; index < 20; ++index)
        crowd.add({.position = {0.4 + 0.28 * index, 0.4 + 0.6 * (index % 3)}});
    const std::vector<Geometry> walls = parse_wkt(corner);
    for (int step = 0; step < 25 * 60; ++step) ASSERT_TRUE(steps_clear_of(crowd, walls));
    EXPECT_EQ(crowd.size(), 0);
}

}  // namespace
}  // namespace throng
