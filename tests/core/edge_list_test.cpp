#include "importers/edge_list.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

EdgeList parse(const std::string& text) {
    return parse_edge_list(text, "e.txt");
}

TEST(EdgeLists, EverySpellingGivesTheSameNetwork) {
    const Network expected{.edges = {{0, 1, 2.5}, {1, 2, 1}}};
    for (const std::string text :
         {"0 1 2.5\n1 2", "# made by a script\n0  1\t2.5 # strong\n\n1 2 1.0\n",
          "0 1 {'weight': 2.5}\n1 2 {}",
          "0 1 {'colour': 'red', 'weight': np.float64(2.5)}\n1 2 {'colour': 'blue'}",
          "0,1,{'weight': 2.5, 'a': 1}\n1,2,{}",
          "Source,Target,Weight\r\n0,1,2.5\r\n,,\r\n1,2,\r\n",
          "\xEF\xBB\xBFsource;target;weight\n0;1;2,5\n;;\n1;2;1\n", "0\t1\t2.5\n1\t2\n",
          "0 1 2,5\n1 2", "0, 1, 2.5\n1, 2", "\"0\",\"1\",\"2.5\"\n1.0,2.0",
          "0 1 2.5\n1 2\n0 1 2.5",
          "Weight,Id,Target,Type,Source\n2.5,7,1,Undirected,0\n1,8,2,Undirected,1",
          "My network\n\nSource,Target,Weight\n0,1,2.5\n1,2,1",
          "first second strength\n0 1 2.5\n1 2"}) {
        EXPECT_EQ(parse(text).network, expected) << text;
        EXPECT_FALSE(parse(text).directed);
    }
}

TEST(EdgeLists, AnyTextIsALabel) {
    const Network network =
        parse("Source,Target\nNew York,\"Washington, \"\"DC\"\"\"\nZürich,New York\nC#,=1+1")
            .network;
    EXPECT_THAT(network.labels,
                ElementsAre("New York", "Washington, \"DC\"", "Zürich", "C#", "=1+1"));
    EXPECT_THAT(network.edges, ElementsAre(Edge{0, 1}, Edge{2, 0}, Edge{3, 4}));
    EXPECT_EQ(parse("10 2\n2 7").network, (Network{{"2", "7", "10"}, {{2, 0}, {0, 1}}}));
}

TEST(EdgeLists, GephisTypeColumnSetsTheDirection) {
    const EdgeList list = parse("Source,Target,Type\n0,1,Directed\n1,2,Undirected");
    EXPECT_TRUE(list.directed);
    EXPECT_THAT(list.network.edges, ElementsAre(Edge{0, 1}, Edge{1, 2}, Edge{2, 1}));
}

TEST(EdgeLists, AMarkThatCouldPartThousandsIsNeverGuessed) {
    for (const char* text :
         {"0;1;2,5\n1;2;1.500", "0;1;1.500", "0 1 2,5\n1 2 -12.500", "0;1;2.5\n1;2;1,500"})
        EXPECT_THAT(test::refusal_of([&] { parse(text); }), HasSubstr("could be thousands"))
            << text;
    for (const char* text : {"0;1;1,500\n1;2;2,5", "0;1;1.500\n1;2;2.5", "0,1,1.500", "0;1;1.5000"})
        EXPECT_EQ(parse(text).network.edges.front().weight, 1.5) << text;
}

TEST(EdgeLists, WhateverIsLeftOutIsSaid) {
    EXPECT_THAT(parse("My network\nSource,Target\n0,1").warnings,
                ElementsAre(HasSubstr("e.txt:1: My network: left out")));
    EXPECT_THAT(parse("Source,Target,Strength\n0,1,5").warnings,
                ElementsAre(HasSubstr("every weight is 1")));
}

TEST(EdgeLists, ABadRowGetsItsLineNumber) {
    for (const auto& [row, cause] : std::vector<std::pair<std::string, std::string>>{
             {"7", "two nodes"},
             {"1 2 heavy", "\"heavy\""},
             {"1 2 nan", "must be a number"},
             {"1 2 1e99", "must be a number"},
             {"1 2 3 4", "4 cells"},
             {"1 2 1,000", "commas"},
             {"1 \"2", "never closed"},
             {"1 2 {'weight': 'x'}", "must be a number"},
             {"1 2 {'weight': 2", "must be a number"},
             {"0 1 9", "line 1 gives this edge another weight"}}) {
        EXPECT_THAT(test::refusal_of([text = row] { parse("0 1\n\n" + text); }),
                    testing::AllOf(HasSubstr("e.txt:3: "), HasSubstr(cause)))
            << row;
    }
    EXPECT_THAT(test::refusal_of([] { parse("Source,Target\n# none\n"); }), HasSubstr("no edges"));
    EXPECT_THAT(test::refusal_of([] { parse("Target,Weight\na,1\n"); }), HasSubstr("needs both"));
}

}  // namespace
}  // namespace throng
