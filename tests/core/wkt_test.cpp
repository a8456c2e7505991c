#include "geometry/overlay.hpp"
#include "geometry/polygons.hpp"
#include "geometry/walls.hpp"
#include "geometry/wkt.hpp"
#include "math/random.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Geometry room() {
    return Geometry::rectangle({{0, 0}, {4, 3}});
}

TEST(Wkt, TakesAPlanHoweverItIsWritten) {
    for (const char* text : {
             "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))",
             "polygon((0 0,4 0,4 3,0 3))\n",
             "\tPOLYGON\r\n(\n(0.0\t0.0 , 4e0 -0, +4 3, 4 3, 0 3, 0 0)\n)\n\n",
             "SRID=25832;POLYGON Z ((0 0 7, 4 0 7, 4 3 7, 0 3 nan, 0 0 7))",
             "POLYGON ((0 0 7, 4 0 7, 4 3 7, 0 3 7, 0 0 7))",
             "PolygonZM ((0 0 7 1, 4 0 7 1, 4 3 7 1, 0 3 7 1, 0 0 7 1))",
             "MULTIPOLYGON (EMPTY, ((0 0, 4 0, 4 3, 0 3, 0 0)))",
             "GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(POLYGON((0 0,4 0,4 3,0 3))),LINESTRING EMPTY)",
         }) {
        EXPECT_THAT(parse_wkt(text), ElementsAre(room())) << text;
    }
}

TEST(Wkt, WritesWhatItReadsToTheLastBit) {
    const std::vector geometries{room().moved({691'234.001, 5'642'109.123456789}),
                                 Geometry::line({{0.1, 1e-7}, {1.0 / 3, 2}})};
    EXPECT_EQ(parse_wkt(to_wkt(geometries)), geometries);
}

TEST(Wkt, AMistakeIsNamedAndPlaced) {
    std::string nested;
    for (int depth = 0; depth < 10'000; ++depth) nested += "GEOMETRYCOLLECTION (";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))", "crosses itself at (2, 2)"},
        {"POLYGON ((0 0, 2 2, 5 5, 5 -1, 2 2, 0 4, 0 0))", "crosses itself"},
        {"POLYGON ((0 0, 4 0, 4 4, 0 4), (3 1, 5 1, 5 2, 3 2))", "at (4, "},
        {"POLYGON ((0 0, 4 0, 4 4, 0 4), (6 1, 7 1, 7 2))", "a hole is outside"},
        {"POLYGON ((0 0, 1 1, 2 2, 0 0))", "no area"},
        {"POLYGON ((0 0, 1 1, 0 0))", "three different corners"},
        {"LINESTRING (1 1, 1 1)", "two different points"},
        {"LINESTRING (0 0,\n 4 O)",
         "line 2, character 4, there should be a number, but there is \"O\""},
        {"LINESTRING (0 0, nan 1)", "character 18"},
        {"LINESTRING (0 0, 1e999 1)", "1e999"},
        {"LINESTRING (0 0, 1,5 2)", "a decimal is written 1.5"},
        {"LINESTRING (0 0, 1 1 2 2)", "has 4 numbers and should have 2"},
        {"POLYGON ((0 0, 4 0, 4 3", "the text ends"},
        {"POINT (1 2)", "\"POINT\""},
        {nested, "32 deep"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(test::refusal_of([&text = text] { parse_wkt(text); }), HasSubstr(message));
}

TEST(Wkt, ASpikeOrAHoleThatTouchesIsNoMistake) {
    EXPECT_EQ(parse_wkt("POLYGON ((0 0, 2 0, 2 2, 2 0, 4 0, 4 3, 0 3))").front().area(), 12);
    EXPECT_EQ(parse_wkt("POLYGON ((0 0, 4 0, 4 3, 0 3), (1 0, 2 0, 2 1, 1 1))").front().area(), 11);
}

TEST(Polygons, JoinAndCutExactlyEvenOnAMapGrid) {
    const Vec2 far{691'234.001, 5'642'109.125};
    const std::vector rooms{room().moved(far), room().moved(far + Vec2{4, 0}),
                            room().moved(far + Vec2{6, 2})};
    const std::vector<Geometry> joined = joined_and_cut(rooms, {}).value();
    ASSERT_EQ(joined.size(), 1);
    EXPECT_NEAR(joined.front().area(), 34, 1e-6);
    EXPECT_THAT(joined.front().rings.front(), testing::Contains(far));

    const std::vector pillar{Geometry::rectangle({{1, 1}, {2, 2}}).moved(far)};
    EXPECT_NEAR(joined_and_cut(rooms, pillar).value().at(0).area(), 33, 1e-6);
}

TEST(Polygons, RoomsThatAllButTouchAreJoinedWithNoSliver) {
    const auto rooms =
        parse_wkt("MULTIPOLYGON (((0 0, 4 0, 3.9999999 1.5, 4 3, 0 3)), ((4 0, 8 0, 8 3, 4 3)))");
    const std::vector<Geometry> joined = joined_and_cut(rooms, {}).value();
    ASSERT_EQ(joined.size(), 1);
    EXPECT_EQ(joined.front().rings.size(), 1);
}

/// On a coarse grid, edges often overlap and corners touch, as they do when drawn with snapping.
std::vector<Geometry> polygons_on_a_grid(Random& random, double pitch, std::size_t count) {
    std::vector<Geometry> polygons;
    while (polygons.size() < count) {
        Polyline ring(3 + random.bits() % 4);
        for (Vec2& corner : ring) {
            corner.x = pitch * static_cast<double>(random.bits() % 7);
            corner.y = pitch * static_cast<double>(random.bits() % 7);
        }
        const Geometry geometry =
            random.fraction() < 0.3 ? Geometry::rectangle(Rect::round(ring)) : Geometry{{ring}};
        test::refusal_of([&] { polygons.push_back(parse_wkt(to_wkt(geometry)).at(0)); });
    }
    return polygons;
}

bool covers(std::span<const Geometry> geometries, Vec2 point) {
    return std::ranges::any_of(geometries,
                               [&](const Geometry& geometry) { return geometry.contains(point); });
}

TEST(Polygons, WhateverCanBeDrawnIsCutRightlyOrNotAtAll) {
    int cuts_made = 0;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        Random random(seed, Purpose("test"), 0);
        const double pitch = seed % 2 == 0 ? 1 : 0.1;
        const auto rooms = polygons_on_a_grid(random, pitch, 2 + seed % 4);
        const auto cuts = polygons_on_a_grid(random, pitch, 2);
        const auto left = joined_and_cut(rooms, cuts);
        cuts_made += left ? 1 : 0;
        for (int dart = 0; left && dart < 100; ++dart) {
            const Vec2 point = Vec2{random.fraction(), random.fraction()} * (6 * pitch);
            ASSERT_EQ(covers(*left, point), covers(rooms, point) && !covers(cuts, point)) << seed;
        }
    }
    EXPECT_GT(cuts_made, 1000);
}

bool has_spike(const Geometry& polygon) {
    const Polyline& ring = polygon.rings.front();
    bool found = false;
    polygon.for_each_edge([&](Segment edge) {
        found = found || std::ranges::count_if(ring, [&](Vec2 corner) {
                             return edge.distance_to(corner) < 1e-9;
                         }) > 2;
    });
    return found;
}

TEST(Walls, StandExactlyWhereJoinedRoomsEnd) {
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        Random random(seed, Purpose("test"), 0);
        const double pitch = seed % 2 == 0 ? 1 : 0.1;
        const auto rooms = polygons_on_a_grid(random, pitch, 2 + seed % 4);
        const Walls walls(rooms, {});
        for (int dart = 0; dart < 100; ++dart) {
            const Vec2 from = Vec2{random.fraction(), random.fraction()} * (6 * pitch);
            const Vec2 to = from + random.direction() * pitch;
            ASSERT_EQ(walls.is_free(from), covers(rooms, from)) << seed;
            ASSERT_FALSE(covers(rooms, from) != covers(rooms, to) && walls.is_clear({from, to}, 0))
                << seed;
        }
        // A spike into a room is a wall with ground on both sides, as it was drawn.
        if (std::ranges::any_of(rooms, has_spike)) continue;
        for (const Segment wall : walls.outline())
            ASSERT_FALSE(covers(rooms, beside(wall, -1))) << seed;
    }
}

TEST(Walls, NoneIsLeftWhereARoomWasSnappedToASlantedEdge) {
    const Segment slant{{10, 0}, {7, 9.1}};
    for (int trial = 0; trial < 50; ++trial) {
        const Vec2 low = slant.nearest_to({9, 1 + 0.01 * trial});
        const Vec2 high = slant.nearest_to({8, 7 + 0.013 * trial});
        const std::vector<Geometry> rooms{{{{{0, 0}, slant.from, slant.to, {0, 9}}}},
                                          {{{low, {15, 1}, {15, 7}, high}}}};
        EXPECT_TRUE(Walls(rooms, {}).can_walk({{2, 4}, {13, 4}}, 1)) << trial;
    }
}

}  // namespace
}  // namespace throng
