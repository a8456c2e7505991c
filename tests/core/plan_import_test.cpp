#include "geometry/wkt.hpp"
#include "math/random.hpp"
#include "scene/floor.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace throng {
namespace {

using intake::Topic;
using std::numbers::pi;
using testing::HasSubstr;
using testing::StartsWith;

Scene scene_in(const std::string& text, const intake::Answers& answers = {}) {
    return *test::imported(text, answers).loaded.experiment.script.start.scene;
}

/// To three parts in a thousand, for the chords of curves and the slits of thin walls.
testing::AssertionResult has_floor(const std::string& text, double area, Vec2 size,
                                   const intake::Answers& answers = {}) {
    double found = 0;
    std::optional<Rect> bounds;
    for (const Geometry& part : floor_of(scene_in(text, answers))) {
        found += part.area();
        bounds = part.bounds().including(bounds.value_or(part.bounds()));
    }
    const Vec2 extent = bounds.value_or(Rect()).size();
    if (std::abs(found - area) < 0.003 * area && length(extent - size) < 0.003 * length(size))
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << found << " in " << extent.x << " by " << extent.y << " from " << text;
}

/// From codes and values that are parted by spaces.
std::string dxf_of(const std::string& entities, const std::string& before = "", int units = 6) {
    std::string text = "0 SECTION 2 HEADER 9 $INSUNITS 70 " + std::to_string(units) + " 0 ENDSEC " +
                       before + "0 SECTION 2 ENTITIES " + entities + "0 ENDSEC 0 EOF ";
    std::ranges::replace(text, ' ', '\n');
    return text;
}

std::string dxf_box(const std::string& layer, double left, double bottom, double right,
                    double top) {
    std::string text = "0 LWPOLYLINE 8 " + layer + " 70 1 ";
    for (const Vec2 corner : {Vec2{left, bottom}, {right, bottom}, {right, top}, {left, top}})
        text += "10 " + exact(corner.x) + " 20 " + exact(corner.y) + ' ';
    return text;
}

/// A unit is a metre.
std::string svg_of(const std::string& shapes) {
    return "<svg width='40000mm' height='3000cm' viewBox='0 0 40 30'>" + shapes + "</svg>";
}

TEST(Plans, AUnitIsTakenFromTheFileOrAskedFor) {
    const std::string in_cm = "POLYGON ((0 0, 1300 0, 1300 407, 0 407, 0 0))";
    EXPECT_THAT(test::question_about(in_cm), StartsWith("unit: "));
    EXPECT_EQ(scene_in(in_cm, {{Topic::Unit, "cm"}}).features()[0].geometry,
              Geometry::rectangle({{}, {13, 4.07}}));
    EXPECT_TRUE(has_floor(in_cm, 26 * 8.14, {26, 8.14}, {{Topic::Width, "26"}}));
    EXPECT_TRUE(has_floor("SRID=25832;" + in_cm, 1300 * 407, {1300, 407}));
    EXPECT_THAT(
        test::refusal_of([&] { scene_in(in_cm, {{Topic::Unit, "cm"}, {Topic::Width, "9"}}); }),
        HasSubstr("only one"));

    EXPECT_TRUE(has_floor(dxf_of(dxf_box("0", 0, 0, 9000, 4000), "", 4), 36, {9, 4}));
    EXPECT_TRUE(
        has_floor(dxf_of(dxf_box("0", 0, 0, 100, 50), "", 2), 30.48 * 15.24, {30.48, 15.24}));
    for (const int units : {0, 6})
        EXPECT_THAT(test::question_about(dxf_of(dxf_box("0", 0, 0, 9000, 4000), "", units)),
                    StartsWith("unit: "));

    const std::string page =
        "<svg width='297mm' height='210mm' viewBox='0 0 594 420'><rect width='400' "
        "height='100'/></svg>";
    EXPECT_THAT(test::question_about(page), StartsWith("scale: "));
    EXPECT_TRUE(has_floor(page, 25, {10, 2.5}, {{Topic::Scale, "50"}}));
    EXPECT_TRUE(has_floor(page, 4, {4, 1}, {{Topic::Unit, "cm"}}));
}

TEST(Plans, DegreesBecomeMetresAtTheirLatitude) {
    const std::string polygon =
        R"("type": "Polygon", "coordinates": [[[8, 60], [8.001, 60], [8.001, 60.001], [8, 60.001]]]})";
    // The lengths of a degree at 60 north, on WGS 84.
    const Vec2 size{55.800, 111.412};
    EXPECT_TRUE(has_floor('{' + polygon, size.x * size.y, size));
    EXPECT_TRUE(has_floor('{' + polygon, size.x * size.y, size, {{Topic::Scale, "100"}}));
    EXPECT_TRUE(has_floor("SRID=4326;POLYGON ((8 60, 8.001 60, 8.001 60.001, 8 60.001))",
                          size.x * size.y, size));
    EXPECT_TRUE(has_floor(
        "SRID=3857;POLYGON ((0 8399738, 111.319 8399738, 111.319 8399960.64, 0 8399960.64))",
        size.x * size.y, size));
    EXPECT_THAT(
        test::question_about(R"({"crs": {"properties": {"name": "EPSG:2263"}}, )" + polygon),
        HasSubstr("EPSG:2263"));
}

TEST(Plans, RowsAndFeaturesAreJoinedAndTheirHolesAreSolid) {
    EXPECT_TRUE(
        has_floor("name;WKT\nhall;\"POLYGON ((0 0,9 0,9 4,0 4),(1 1,2 1,2 2,1 2))\"\nlamp;POINT (1 "
                  "1)\nrug;POLYGON ((5 1,6 1,6 2))\nporch;POLYGON ((9 0,11 0,11 2,9 2))",
                  39, {11, 4}));
    EXPECT_TRUE(has_floor(
        R"({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null},
        {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[[[0,0,3],[9,0,3],[9,4,3],[0,4,3]], [[1,1],[2,1],[2,2],[1,2]]], [[[9,0],[11,0],[11,2],[9,2]]]]}}]})",
        39, {11, 4}));
}

TEST(Plans, APolygonInsideAnotherMayBeAHole) {
    const std::string floor = "GEOMETRYCOLLECTION (POLYGON ((0 0, 9 0, 9 4, 0 4)), ";
    const std::string inner = "POLYGON ((1 1, 3 1, 3 2, 1 2))";
    EXPECT_THAT(test::question_about(floor + inner + ')'), StartsWith("inner: "));
    EXPECT_TRUE(has_floor(floor + inner + ')', 34, {9, 4}, {{Topic::Inner, "holes"}}));
    EXPECT_TRUE(has_floor(floor + inner + ')', 36, {9, 4}, {{Topic::Inner, "floor"}}));
    EXPECT_TRUE(has_floor(floor + "GEOMETRYCOLLECTION (" + inner + "))", 36, {9, 4}));
    EXPECT_TRUE(has_floor(floor + "POLYGON ((8 1, 10 1, 10 2, 8 2)))", 37, {10, 4}));
}

TEST(Plans, LinesInAnyOrderAndDirectionMakeLoops) {
    for (int seed = 0; seed < 50; ++seed) {
        Random random(seed, Purpose("loops"), 0);
        std::vector<std::pair<double, Geometry>> lines;
        double area = 0;
        Rect bounds;
        for (const double radius : {10.0, 2.0}) {
            Geometry star{{{}}};
            for (int corner = 0; corner < 9; ++corner)
                star.rings[0].push_back(
                    Vec2{std::cos(corner * pi / 4.5), std::sin(corner * pi / 4.5)} *
                    (radius * random.between(1, 2)));
            area += radius > 2 ? star.area() : -star.area();
            bounds = bounds.including(star.bounds());
            star.for_each_edge([&](Segment edge) {
                // Some are drawn twice, and none quite meets the next.
                for (int copy = random.between(0, 1) < 0.2 ? 2 : 1; copy > 0; --copy) {
                    std::swap(edge.from, edge.to);
                    lines.emplace_back(
                        random.between(0, 1),
                        Geometry::line({edge.from + random.direction() * 1e-7, edge.to}));
                }
            });
        }
        std::ranges::sort(lines, {}, &std::pair<double, Geometry>::first);
        std::string text;
        for (const auto& [order, line] : lines) text += to_wkt(line) + '\n';
        ASSERT_TRUE(has_floor(text, area, bounds.size())) << seed;
        ASSERT_EQ(scene_in(text).features().size(), 2) << seed;
    }
}

TEST(Plans, WhatMakesNoLoopIsAThinWall) {
    const std::string parted =
        "MULTILINESTRING ((0 0, 4 0), (4 0, 9 0, 9 4, 4 4), (4 4, 0 4, 0 0), (4 0, 4 4), (1 1, 2 "
        "2), (0 -1, 9 -1))";
    EXPECT_TRUE(has_floor(parted, 36, {9, 4}));
    EXPECT_EQ(scene_in(parted).all(FeatureKind::Obstacle).size(), 2);
    EXPECT_THAT(test::imported(parted).findings, HasSubstr("shapes outside the floor (1)"));
    EXPECT_TRUE(has_floor("LINEARRING (0 0, 9 0, 9 4, 0 4)", 36, {9, 4}));
    EXPECT_THAT(test::imported("LINESTRING (0 0, 9 0, 9 4)").loaded.warnings,
                testing::ElementsAre(HasSubstr("a floor was put under")));
    EXPECT_THAT(test::refusal_of([] { scene_in("LINEARRING (0 0, 4 4, 4 0, 0 4)"); }),
                HasSubstr("crosses itself at (2, 2)"));
}

TEST(Plans, LoopsThatTouchOrOverlapAreRoomsOrSolidByHowMuch) {
    const std::string room = dxf_box("0", 0, 0, 30, 20);
    EXPECT_TRUE(has_floor(dxf_of(room + dxf_box("0", 29.5, 8, 37, 11)), 621, {37, 20}));
    EXPECT_TRUE(has_floor(dxf_of(room + dxf_box("0", 8, -0.1, 12, 5)), 580, {30, 20}));
    EXPECT_TRUE(
        has_floor(dxf_of(room + "0 LINE 10 -40 20 9 11 70 21 9 0 LINE 10 9 20 -40 11 9 21 60 "),
                  600, {30, 20}));
    EXPECT_TRUE(has_floor(dxf_of(dxf_box("0", 0, 0, 50, 0.5)), 25, {50, 0.5}));
    EXPECT_TRUE(has_floor(
        "MULTILINESTRING ((0 0, 20 0, 20 10), (20 10, 0 10, 0 0), (0 0, 5 2), (5 2, 2 5, 0 0))",
        189.5, {20, 10}));
    EXPECT_TRUE(
        has_floor("MULTIPOLYGON (((0 0, 10 0, 10 10, 0 10)), ((12 0, 22 0, 22 10, 12 10)), ((9 4, "
                  "13 4, 13 6, 9 6)))",
                  204, {22, 10}));
    EXPECT_TRUE(has_floor("WKT,i,j\n\"POLYGON ((0 0, 9 0, 9 4, 0 4))\",0,1", 36, {9, 4}));
}

TEST(Plans, GroundThatIsRingedByObstaclesTouchingAtCornersIsStillFloor) {
    std::string entities = dxf_box("0", 0, 0, 20, 10);
    for (const Vec2 low : {Vec2{4, 4}, {6, 2}, {8, 4}, {6, 6}}) {
        const std::array<Vec2, 4> corners{low, low + Vec2{2, 0}, low + Vec2{2, 2},
                                          low + Vec2{0, 2}};
        for (std::size_t side = 0; side < 4; ++side) {
            const Vec2 from = corners.at(side);
            const Vec2 to = corners.at((side + 1) % 4);
            entities += "0 LINE 10 " + exact(from.x) + " 20 " + exact(from.y) + " 11 " +
                        exact(to.x) + " 21 " + exact(to.y) + ' ';
        }
    }
    EXPECT_TRUE(has_floor(dxf_of(entities), 184, {20, 10}));
}

TEST(Plans, WallsWithThicknessAndOutlinesWithGapsAreAskedAbout) {
    const std::string thick = dxf_of(dxf_box("0", 0, 0, 9.4, 4.4) +
                                     dxf_box("0", 0.2, 0.2, 9.2, 4.2) + dxf_box("0", 1, 1, 2, 2));
    EXPECT_THAT(test::question_about(thick), StartsWith("floor: "));
    EXPECT_TRUE(has_floor(thick, 35, {9, 4}, {{Topic::Floor, "inner"}}));
    const std::string open =
        "MULTILINESTRING ((1 0, 9 0, 9 8, 0 8, 0 0), (1 1, 7 1, 7 7, 1 7, 1 1))";
    EXPECT_THAT(test::question_about(open), HasSubstr("may have a gap"));
    EXPECT_TRUE(has_floor(open, 13 * 12 - 36, {13, 12}, {{Topic::Floor, "around"}}));
}

TEST(Dxf, CurvesHaveTheirOwnAreasAndBounds) {
    EXPECT_TRUE(has_floor(dxf_of("0 CIRCLE 10 5 20 5 40 3 "), 9 * pi, {6, 6}));
    for (const int sense : {1, -1}) {
        const std::string outline = "0 LWPOLYLINE 70 1 10 0 20 0 10 9 20 0 42 " +
                                    std::to_string(sense) + " 10 9 20 6 10 0 20 6 ";
        EXPECT_TRUE(has_floor(dxf_of(outline), 54 + sense * 4.5 * pi, {sense > 0 ? 12.0 : 9.0, 6}));
    }
    const std::string chord = "0 LINE 10 4 20 -3 11 4 21 3 ";
    EXPECT_TRUE(has_floor(dxf_of(chord + "0 ARC 10 4 20 0 40 3 50 270 51 90 "), 4.5 * pi, {3, 6}));
    EXPECT_EQ(scene_in(dxf_of(chord + "0 ARC 10 -4 20 0 40 3 50 270 51 90 230 -1 "))
                  .bounds()
                  .value()
                  .low.x,
              1);
    EXPECT_TRUE(has_floor(dxf_of("0 ELLIPSE 10 1 20 1 11 0 21 8 40 0.5 41 0 42 6.283185307179586 "),
                          32 * pi, {8, 16}));
    EXPECT_TRUE(has_floor(
        dxf_of("0 POLYLINE 70 1 0 VERTEX 10 0 20 0 42 1 0 VERTEX 10 6 20 0 42 1 0 SEQEND "), 9 * pi,
        {6, 6}));
    // Archimedes: a parabola holds two thirds of the rectangle round it.
    EXPECT_TRUE(has_floor(dxf_of("0 LINE 10 0 20 0 11 8 21 0 0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 "
                                 "1 40 1 10 0 20 0 10 4 20 12 10 8 20 0 "),
                          32, {8, 6}));
    EXPECT_TRUE(has_floor(dxf_of("0 HATCH 10 0 20 0 91 1 92 2 72 0 73 1 93 3 10 0 20 0 10 8 20 0 "
                                 "10 0 20 6 97 0 75 0 98 1 10 50 20 50 "),
                          24, {8, 6}));
}

TEST(Dxf, AnInsertScalesTurnsAndPlacesItsBlock) {
    const std::string blocks =
        "0 SECTION 2 BLOCKS 0 BLOCK 2 Post 10 1 20 1 " + dxf_box("0", 1, 1, 3, 2) +
        "0 ENDBLK 0 BLOCK 2 Pair 0 INSERT 2 POST 70 2 44 3 0 ENDBLK 0 ENDSEC ";
    const Scene scene = scene_in(dxf_of(
        dxf_box("0", 0, 0, 30, 30) + "0 INSERT 2 pair 10 20 20 20 41 -2 42 3 50 90 ", blocks));
    const auto posts = scene.all(FeatureKind::Obstacle);
    ASSERT_EQ(posts.size(), 2);
    EXPECT_EQ(posts[0].geometry.bounds(), (Rect{{17, 16}, {20, 20}}));
    EXPECT_EQ(posts[1].geometry.bounds(), (Rect{{17, 10}, {20, 14}}));
}

TEST(Dxf, BlocksNeitherReadOtherFilesNorExpandWithoutBound) {
    const auto with_block = [](const std::string& block, const std::string& insert) {
        return dxf_of(dxf_box("0", 0, 0, 9, 9) + "0 INSERT 2 a " + insert,
                      "0 SECTION 2 BLOCKS 0 BLOCK 2 a " + block + "0 ENDBLK 0 ENDSEC ");
    };
    const auto refusal = [&](const std::string& block, const std::string& insert) {
        return test::refusal_of([&] { scene_in(with_block(block, insert)); });
    };
    EXPECT_THAT(test::imported(with_block("70 4 1 other.dxf ", "")).findings,
                HasSubstr("blocks that are not in this file (1)"));
    EXPECT_THAT(refusal("0 INSERT 2 a ", ""), HasSubstr("may hold itself"));
    EXPECT_THAT(refusal("", "70 30000 71 30000 "), HasSubstr("1,000,000"));
    EXPECT_THAT(refusal("0 CIRCLE 10 3 20 3 40 1 ", "70 1500 44 0.0003 "),
                HasSubstr("over one another"));
    EXPECT_THAT(test::refusal_of([] { scene_in(dxf_of(dxf_box("0", 0, 0, 9, 9)).substr(0, 100)); }),
                HasSubstr("cut short"));
}

TEST(Dxf, LayersAreChosenAndSomeNamesMeanSomething) {
    const std::string table =
        "0 SECTION 2 TABLES 0 LAYER 2 sheet 70 1 0 LAYER 2 rugs 62 -3 0 ENDSEC ";
    const std::string layered =
        dxf_of(dxf_box("SHEET", -5, -5, 25, 15) + dxf_box("W\xE4nde", 0, 0, 9, 4) +
                   dxf_box("rugs", 1, 1, 2, 2) + "0 TEXT 1 a ",
               table);
    EXPECT_TRUE(has_floor(layered, 36, {9, 4}));
    EXPECT_THAT(test::imported(layered).findings,
                HasSubstr("TEXT (1), layer \"rugs\" (1), layer \"sheet\" (1)"));
    EXPECT_TRUE(has_floor(layered, 599, {30, 20}, {{Topic::Layers, "sheet, rugs"}}));

    const std::string named =
        dxf_of(dxf_box("jps-walkablearea", 0, 0, 20, 8) + dxf_box("obstacles", 9, 1, 11, 2) +
               dxf_box("jps-exits", 19, 1, 20, 3) + dxf_box("Distributions", 1, 1, 5, 4));
    EXPECT_TRUE(has_floor(named, 158, {20, 8}));
    Replay run(test::imported(named).loaded.experiment.script);
    run.seek(3600);
    EXPECT_EQ(test::metric(run, "out"), 12);
}

TEST(Svg, EveryShapeAndCommandHasItsOwnArea) {
    for (const auto& [shapes, area, size] : std::vector<std::tuple<std::string, double, Vec2>>{
             {"<path d='m1,1 8,0 0,4-8,0z'/>", 32, {8, 4}},
             {"<path d='M1 1H9V5h-8v-4M2 2l1 0L3 3Z'/>", 31.5, {8, 4}},
             {"<path d='M0 0Q4 12 8 0Z'/>", 32, {8, 6}},
             {"<path d='M0 0c0 8 10 8 10 0s-10-8-10 0'/>", 96, {10, 12}},
             {"<path d='M5 0a5 5 0 11-5 5h5z'/>", 18.75 * pi, {10, 10}},
             {"<path d='M5 0A5 5 0 0 0 0 5H5z'/>", 6.25 * pi, {5, 5}},
             {"<path d='M0 0A1 2 90 0 1 12 0z'/>", 9 * pi, {12, 3}},
             {"<rect width='40' height='30' fill='white'/><rect x='1' y='1' width='9' height='9'/>",
              1119,
              {40, 30}},
             {"<rect width='50%' height='100%' fill='none'/>", 600, {20, 30}},
             {"<rect width='10' height='6' rx='2'/>", 44 + 4 * pi, {10, 6}},
             {"<ellipse rx='6' ry='3'/><circle r='1'/>", 17 * pi, {12, 6}},
             {"<polyline points='0,0 8,0 0,6'/><line y1='6'/>", 24, {8, 6}},
             {"<g transform='rotate(90 3 3) scale(2,1)'><polygon transform='skewX(45)' points='0 0 "
              "4 0 4 2 0 2'/></g>",
              16,
              {2, 12}},
             {"<rect width='100%' height='100%' fill='white'/><rect width='5' height='4'/><rect "
              "width='9' height='9' style='display:none'/>",
              20,
              {5, 4}},
             {"<use href='#p' x='1' y='1'/><rect width='9' height='4'/><defs><rect id='p' "
              "width='2' height='1'/></defs>",
              34,
              {9, 4}}})
        EXPECT_TRUE(has_floor(svg_of(shapes), area, size));
}

TEST(Svg, ItIsTheRightWayUpAndItsMistakesHaveLines) {
    EXPECT_EQ(scene_in(svg_of("<rect x='1' y='2' width='5' height='4'/>")).bounds(),
              (Rect{{1, 24}, {6, 28}}));
    EXPECT_THAT(test::refusal_of([] { scene_in(svg_of("\n\n<path d='M0 0 L 4'/>")); }),
                StartsWith("f:3: in this path"));
    EXPECT_THAT(test::refusal_of([] { scene_in(svg_of("<g id='a'><use href='#a'/></g>")); }),
                HasSubstr("may hold itself"));
    std::string doubling = "<defs><g id='0'/>";
    for (int level = 1; level < 60; ++level) {
        const std::string use = "<use href='#" + std::to_string(level - 1) + "'/>";
        ((doubling += "<g id='" + std::to_string(level) + "'>") += use) += use + "</g>";
    }
    EXPECT_THAT(test::refusal_of([&] { scene_in(svg_of(doubling + "</defs><use href='#59'/>")); }),
                HasSubstr("1,000,000"));
}

}  // namespace
}  // namespace throng
