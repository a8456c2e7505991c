#include "geometry/wkt.hpp"

#include "geometry/polygons.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Figure room = Figure::rectangle({{0, 0}, {4, 3}});

TEST(Wkt, TakesAPlanHoweverItIsWritten) {
    for (const char* text : {
             "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))",
             "polygon((0 0,4 0,4 3,0 3))\n",
             "\tPOLYGON\r\n(\n(0.0\t0.0 , 4e0 -0, +4 3, 4 3, 0 3, 0 0)\n)\n\n",
             "SRID=25832;POLYGON Z ((0 0 7, 4 0 7, 4 3 7, 0 3 nan, 0 0 7))",
             "POLYGON ((0 0 7, 4 0 7, 4 3 7, 0 3 7, 0 0 7))",
             "PolygonZM ((0 0 7 1, 4 0 7 1, 4 3 7 1, 0 3 7 1, 0 0 7 1))",
             "MULTIPOLYGON (EMPTY, ((0 0, 4 0, 4 3, 0 3, 0 0)))",
             "GEOMETRYCOLLECTION (LINESTRING EMPTY, GEOMETRYCOLLECTION (POLYGON ((0 0, 4 0, 4 3, 0 "
             "3, 0 0))))",
         }) {
        EXPECT_THAT(parse_wkt(text), ElementsAre(room)) << text;
    }
}

TEST(Wkt, WritesWhatItReadsToTheLastBit) {
    const std::vector figures{room.moved({691'234.001, 5'642'109.123456789}),
                              Figure::line({{0.1, 1e-7}, {1.0 / 3, 2}})};
    EXPECT_EQ(parse_wkt(to_wkt(figures)), figures);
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
    const std::vector rooms{room.moved(far), room.moved(far + Vec2{4, 0}),
                            room.moved(far + Vec2{6, 2})};
    const std::vector<Figure> joined = united(rooms);
    ASSERT_EQ(joined.size(), 1);
    EXPECT_NEAR(joined.front().area(), 34, 1e-6);
    EXPECT_THAT(joined.front().rings.front(), testing::Contains(far));

    const std::vector pillar{Figure::rectangle({{1, 1}, {2, 2}}).moved(far)};
    EXPECT_NEAR(without(rooms, pillar).at(0).area(), 33, 1e-6);
}

}  // namespace
}  // namespace throng
