#include "math/random.hpp"
#include "support/support.hpp"
#include "text/numbers.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using intake::Topic;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Network network_in(const std::string& text, const intake::Answers& answers = {}) {
    return *test::imported(text, answers).loaded.experiment.script.start.network;
}

/// As "3: a-b 2.5, b-c 1", in order of label, and with ">" if it is directed.
std::string graph_in(const std::string& text, const intake::Answers& answers = {}) {
    const Start start = test::imported(text, answers).loaded.experiment.script.start;
    const bool directed = start.parameters[index_of("directed", start.model->parameters)] != 0;
    const Network& network = *start.network;
    const auto label = [&](std::size_t id) {
        return network.labels.empty() ? std::to_string(id) : network.labels[id];
    };
    std::vector<std::string> edges;
    for (const Edge& edge : network.edges) {
        std::array ends{label(edge.from), label(edge.to)};
        if (!directed) std::ranges::sort(ends);
        edges.push_back(' ' + ends[0] + (directed ? '>' : '-') + ends[1] + ' ' +
                        exact(edge.weight));
    }
    std::ranges::sort(edges);
    std::string words = std::to_string(network.node_count()) + ':';
    for (const std::string& edge : edges) words += edge + (&edge != &edges.back() ? "," : "");
    return words;
}

std::string network_refusal(const std::string& text) {
    return test::refusal_of([&] { test::imported(text); });
}

TEST(EdgeLists, EverySpellingGivesTheSameNetwork) {
    for (const std::string text :
         {"0 1 2.5\n1 2",
          "# made by a script\n0  1\t2.5 # strong\n\n1 2 1.0\n",
          "0 1 {'weight': 2.5}\n1 2 {}",
          "0 1 {'colour': 'red', 'weight': np.float64(2.5)}\n1 2 {'colour': 'blue'}",
          "0,1,{'weight': 2.5, 'a': 1}\n1,2,{}",
          "Source,Target,Weight\r\n0,1,2.5\r\n,,\r\n1,2,\r\n",
          "\xEF\xBB\xBFsource;target;weight\n0;1;2,5\n;;\n1;2;1\n",
          "0\t1\t2.5\n1\t2\n",
          "0 1 2,5\n1 2",
          "0, 1, 2.5\n1, 2",
          "\"0\",\"1\",\"2.5\"\n1.0,2.0",
          "0 1 2.5\n1 2\n0 1 2.5",
          "0,1,2.5 # strong, very\n1,2",
          "0|1|2.5\n1|2",
          "Weight,Id,Target,Type,Source\n2.5,7,1,Undirected,0\n1,8,2,Undirected,1",
          "My network\n\nSource,Target,Weight\n0,1,2.5\n1,2,1",
          "Survey, 2020\n0;1;2,5\n1;2;1",
          "first second strength\n0 1 2.5\n1 2",
          ",u,v,weight\n0,0,1,2.5\n1,1,2,1",
          ",0,1,2\n4,0,1,2.5\n7,1,2,1",
          ",,\n,0,1,2.5\n,1,2,1",
          "\"from\" \"to\" \"weight\"\n\"1\" 0 1 2.5\n\"2\" 1 2 1",
          "# weight,source,target\n2.5,0,1\n1,1,2",
          "weight,target,source,\n2.5,1,0,0\n1,2,1,1",
          "i,j,weight\n0,1,2.5\ni,j,weight\n1,2,1",
          "% sym posweighted\n% 2 3 3\n0 1 2.5 1504532595\n1 2 1 1508142856",
          "Source,Target,Weight,Note\n0,1,2.5,\"two\nlines, \"\"quoted\"\"\"\n1,2,1,"}) {
        EXPECT_EQ(network_in(text), (Network{.edges = {{0, 1, 2.5}, {1, 2, 1}}})) << text;
        EXPECT_THAT(test::imported(text).findings, HasSubstr("3 nodes and 2 undirected edges"))
            << text;
    }
}

TEST(EdgeLists, AnyTextIsALabel) {
    const Network network =
        network_in("Source,Target\nNew York,\"Washington, \"\"DC\"\"\"\nZürich,New York\nC#,=1+1");
    EXPECT_THAT(network.labels,
                ElementsAre("New York", "Washington, \"DC\"", "Zürich", "C#", "=1+1"));
    EXPECT_THAT(network.edges, ElementsAre(Edge{0, 1}, Edge{2, 0}, Edge{3, 4}));
    EXPECT_EQ(network_in("10 2\n2 7"), (Network{{"2", "7", "10"}, {{2, 0}, {0, 1}}}));
    EXPECT_EQ(graph_in("Source,Target\nTank # 4,Pump # 1\n# a remark\n#fir,Tank # 4"),
              "3: #fir-Tank # 4 1, Pump # 1-Tank # 4 1");
    EXPECT_EQ(graph_in("Z\xC3\xBCrich a\nZu\xCC\x88rich b"), "3: Zürich-a 1, Zürich-b 1");
    EXPECT_EQ(graph_in("a b\nb c\nfrom to\nto \"f, g\""), "6: a-b 1, b-c 1, f, g-to 1, from-to 1");
    EXPECT_EQ(graph_in("a b\nb c\nu v\nv a"), "5: a-b 1, a-v 1, b-c 1, u-v 1");
}

TEST(EdgeLists, DirectionIsWhatTheFileSays) {
    EXPECT_EQ(graph_in("Source,Target,Type\n0,1,Directed\n1,2,Undirected"),
              "3: 0>1 1, 1>2 1, 2>1 1");
    EXPECT_EQ(graph_in("Source,Target,Type\n0,1,chemical"), "2: 0-1 1");
    EXPECT_EQ(graph_in("pre\tpost\tsynapses\nb\ta\t8"), "2: b>a 8");
    EXPECT_EQ(graph_in("# Directed graph: x\n# FromNodeId\tToNodeId\n30\t4"), "2: 30>4 1");
    EXPECT_EQ(graph_in("% asym unweighted\n2 1"), "2: 2>1 1");
    EXPECT_EQ(graph_in("% bip unweighted\n1 1\n1 2"), "3: a1-b1 1, a1-b2 1");
    EXPECT_EQ(graph_in("1 0 2\n0 1 4", {{Topic::Directed, "true"}}), "2: 0>1 4, 1>0 2");
    EXPECT_THAT(test::question_about("1 0 2\n0 1 4"),
                AllOf(StartsWith("directed"), HasSubstr("weight")));
    EXPECT_THAT(test::imported("1 0 2\n0 1 4", {{Topic::Directed, "false"}}).findings,
                HasSubstr("1 undirected edge,"));
}

TEST(EdgeLists, AMarkThatCouldPartThousandsIsNeverGuessed) {
    for (const char* text : {"0;1;2,5\n1;2;1.500", "0;1;1.500", "0 1 2,5\n1 2 -12.500",
                             "0;1;2.5\n1;2;1,500", "0 1\n1 2 1,000"})
        EXPECT_THAT(test::question_about(text),
                    AllOf(StartsWith("decimal"), HasSubstr("could be thousands")))
            << text;
    for (const char* text : {"0;1;1,500\n1;2;2,5", "0;1;1.500\n1;2;2.5", "0,1,1.500", "0;1;1.5000"})
        EXPECT_EQ(network_in(text).edges.front().weight, 1.5) << text;
    EXPECT_EQ(graph_in("0;1;1.500", {{Topic::Decimal, "comma"}}), "2: 0-1 1500");
    EXPECT_EQ(graph_in("0;1;1.234,5"), "2: 0-1 1234.5");
}

TEST(EdgeLists, WhateverIsLeftOutIsSaid) {
    EXPECT_THAT(test::imported("My network\nSource,Target\n0,1").loaded.warnings,
                ElementsAre(HasSubstr("f:1: My network: left out")));
    EXPECT_THAT(test::imported("Source,Target,Strength\n0,1,5").loaded.warnings,
                ElementsAre(HasSubstr("every weight is 1")));
    EXPECT_EQ(graph_in("Source,Target,Strength\n0,1,5", {{Topic::Weight, "strength"}}), "2: 0-1 5");
    EXPECT_THAT(test::imported("Öre elm\nelm öre.").loaded.warnings,
                ElementsAre(HasSubstr("two nodes")));
    EXPECT_THAT(test::question_about("WKT,name"), HasSubstr("only one row"));
    EXPECT_THAT(test::question_about(",a,b,c,d\na,0,1,1,0\nb,1,0,0,0"),
                HasSubstr("labels are not the same"));
    EXPECT_THAT(test::imported("0 1\n0 1").findings, HasSubstr("repeated edges (1)"));
    EXPECT_THAT(test::imported("0 1", {{Topic::Unit, "cm"}}).loaded.warnings,
                ElementsAre(HasSubstr("unit has no bearing")));
}

TEST(EdgeLists, ABadRowGetsItsLineNumber) {
    for (const auto& [row, cause] : std::vector<std::pair<std::string, std::string>>{
             {"7", "two nodes"},
             {"1 2 heavy", "\"heavy\""},
             {"1 2 nan", "must be a number"},
             {"1 2 1e99", "must be a number"},
             {"1 2 3 4", "4 cells"},
             {"1 \"2", "never closed"},
             {"1 2 {'weight': 'x'}", "must be a number"},
             {"1 2 {'weight': 2", "must be a number"},
             {"0 1 9", "another weight"}}) {
        EXPECT_THAT(network_refusal("0 1\n\n" + row), AllOf(HasSubstr("f:3: "), HasSubstr(cause)))
            << row;
    }
    EXPECT_THAT(network_refusal("Source,Target\n# none\n"), HasSubstr("no edges"));
    EXPECT_THAT(network_refusal("Target,Weight\na,1\nb,2"), HasSubstr("needs both"));
    EXPECT_THAT(network_refusal("a,\"b\nb,c\nc,\"d\" e\nd,a"), HasSubstr("f:1: "));
}

TEST(EdgeLists, ASpreadsheetsErrorInTheFirstEdgeIsNoComment) {
    EXPECT_THAT(network_refusal("#REF!,b\na,b\nb,c\nc,a\n"),
                AllOf(StartsWith("f:1: "), HasSubstr("spreadsheet's error")));
}

TEST(EdgeLists, ACommentThatNamesAModelMakesNoExperiment) {
    EXPECT_EQ(graph_in("# model = ring\n0 1\n1 2\n"), "3: 0-1 1, 1-2 1");
}

TEST(Networks, WhatCanBeReadInTwoWaysIsAskedAbout) {
    struct Case {
        std::string text;
        Topic topic;
        std::string answer;
        std::string graph;
    };
    for (const auto& [text, topic, answer, graph] : std::vector<Case>{
             {"0 1 1\n1 0 0\n1 0 0", Topic::Table, "matrix", "3: 0-1 1, 0-2 1"},
             {"a b\na b\nb c\na b", Topic::Repeats, "sum", "3: a-b 3, b-c 1"},
             {"a b 1\na b 4", Topic::Repeats, "mean", "2: a-b 2.5"},
             {"a b 1\na b 4", Topic::Repeats, "once", "2: a-b 1"},
             {"Id,Label\n0,ash\n1,elm", Topic::Table, "edges", "4: 0-ash 1, 1-elm 1"},
             {"person1,person2\na,b\nb,c", Topic::Header, "true", "3: a-b 1, b-c 1"},
             {"u v\nv a", Topic::Header, "false", "3: a-v 1, u-v 1"},
             {"1 2 1082040961\n2 3 1082155839", Topic::Weight, "none", "3: 1-2 1, 2-3 1"},
             {"1,2,7,99\n2,3,8,99", Topic::Weight, "3", "3: 1-2 7, 2-3 8"},
             {"0.5,1.5\n1.5,2.5", Topic::Table, "edges", "3: 0.5-1.5 1, 1.5-2.5 1"}}) {
        EXPECT_THAT(test::question_about(text), StartsWith(std::string(spec_of(topic).key)))
            << text;
        EXPECT_EQ(graph_in(text, {{topic, answer}}), graph) << text;
    }
    EXPECT_EQ(graph_in("a b c d\nb c\ne", {{Topic::Table, "neighbours"}}),
              "5: a-b 1, a-c 1, a-d 1, b-c 1");
    EXPECT_EQ(graph_in("when,who,whom,n\n1,a,b,3\n2,b,c,4",
                       {{Topic::Source, "who"}, {Topic::Target, "whom"}, {Topic::Weight, "n"}}),
              "3: a-b 3, b-c 4");
}

TEST(Networks, AFileThatIsNeitherIsToldSo) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "empty"},
             {"Dear all, here is\nthe plan\nthat I promised you last week.\nYours\n", "plan"},
             {"<!DOCTYPE html><html></html>", "neither"},
             {R"({"nodes": [], "links": []})", "not GeoJSON"},
             {"digraph G {\na -> b\n}", "DOT"},
             {"PK\x03\x04", "zip"},
             {"model = \"flock\"", "already an experiment"}})
        EXPECT_THAT(network_refusal(text), HasSubstr(cause)) << text;
}

/// The same random graph, as each format has it.
struct Spellings {
    Spellings(int seed, bool directed) {
        Random random(seed, Purpose("graphs"), 0);
        const int size = 4 + seed % 5;
        std::string edges;
        int count = 0;
        texts = {
            directed ? "graph [ directed 1\n" : "Creator \"x\"\ngraph\n[\n",
            std::string(
                "<graphml><key id='w' for='edge' attr.name='weight'/><graph edgedefault='") +
                (directed ? "" : "un") + "directed'>",
            std::string("<gexf><graph defaultedgetype='") + (directed ? "" : "un") + "directed'>",
            "*Vertices " + std::to_string(size) + (directed ? "\n*Arcs\n" : "\n*Edges\n"),
            "",
            ""};
        auto& gml = texts[0];
        auto& graphml = texts[1];
        auto& gexf = texts[2];
        std::vector<std::vector<double>> matrix(size, std::vector<double>(size));
        for (int from = 0; from < size; ++from) {
            const std::string a = std::to_string(from + 1);
            gml += "node [ id " + a + " graphics [ x 1 ] ]\n";
            graphml += "<node id='" + a + "'/>";
            gexf += "<node id='" + a + "'/>";
            // The last node is left alone.
            for (int to = 0; to < (directed ? size - 1 : from) && from < size - 1; ++to) {
                if (from + to != 1 && random.between(0, 1) < 0.5) continue;
                const double weight = from + std::ceil(random.between(1, 4)) * 16 + 0.25;
                matrix[from][to] = weight;
                if (!directed) matrix[to][from] = weight;
                const std::string b = std::to_string(to + 1);
                const std::string w = exact(weight);
                ((((gml += "edge [ source ") += a) += " target ") += b) += " weight " + w + " ]\n";
                const std::string tag = ("<edge source='" + a).append("' target='").append(b);
                (graphml += tag) += "'><data key='w'>" + w + "</data></edge>";
                (gexf += tag) += "' weight='" + w + "'/>";
                ((edges += a + ' ') += b + ' ') += w + '\n';
                ++count;
            }
        }
        gml += ']';
        graphml += "</graph></graphml>";
        gexf += "</graph></gexf>";
        texts[3] += edges;
        const std::string side = std::to_string(size) + ' ';
        texts[4] = std::string("%%MatrixMarket matrix coordinate real ") +
                   (directed ? "general" : "symmetric") + "\n%\n" + side + side +
                   std::to_string(count) + '\n' + edges;
        for (int from = 0; from < size; ++from) texts[5] += ',' + std::to_string(from + 1);
        for (int from = 0; from < size; ++from) {
            texts[5] += '\n' + std::to_string(from + 1);
            for (const double weight : matrix[from]) texts[5] += ',' + exact(weight);
        }
        const std::string listed = graph_in(
            edges, {{Topic::Directed, directed ? "true" : "false"}, {Topic::Table, "edges"}});
        graph = std::to_string(size) + listed.substr(listed.find(':'));
    }

    std::vector<std::string> texts;
    std::string graph;
};

TEST(Networks, EveryFormatGivesTheSameGraph) {
    for (int seed = 0; seed < 40; ++seed) {
        const Spellings spellings(seed, seed % 2 == 0);
        for (const std::string& text : spellings.texts)
            ASSERT_EQ(graph_in(text), spellings.graph) << text;
    }
}

TEST(Networks, TheFormatsOwnWaysAreRead) {
    EXPECT_EQ(graph_in(",0,1\n0,a,b\n1,b,c"), "3: a-b 1, b-c 1");
    EXPECT_EQ(graph_in(",#a,#b\n#a,0,1\n#b,1,0"), "2: #a-#b 1");
    EXPECT_EQ(graph_in("a b c\na 0 1 0\nb 1 0 0\nc 0 0 0"), "3: a-b 1");
    EXPECT_EQ(graph_in("%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1"),
              "3: 1-2 1");
    EXPECT_EQ(graph_in("0 2 0 0\n2 0 0 0\n0 0 0 0\n0 0 0 0"), "4: 0-1 2");
    EXPECT_EQ(graph_in("a,b,c,d\n0,0,0,0\n3,0,0,0\n0,0,0,0\n0,0,0,0"), "4: b>a 3");
    EXPECT_EQ(graph_in(";a;b\nb;2,5;\na;;2,5"), "2: a-b 2.5");
    EXPECT_EQ(graph_in("%%MatrixMarket matrix array real general\n2 2\n0\n7\n0\n0"), "2: 2>1 7");
    EXPECT_EQ(graph_in("%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 3"),
              "2: 1>2 -3, 2>1 3");
    EXPECT_EQ(graph_in("*Vertices 3\n1 \"an oak\" 0.1 0.2\n*Arcs\n*Edgeslist\n1 2 3"),
              "3: 2-an oak 1, 3-an oak 1");
    EXPECT_EQ(graph_in("*Network n\n*Vertices 2\n*Matrix\n0 4\n0 0"), "2: 1>2 4");
    EXPECT_EQ(
        graph_in(
            R"(graph [ node [ id 0 label "Zo&#235; &amp; ]" ] edge [ source 0 target 1 ] directed 1 ])"),
        "2: Zoë & ]>1 1");
    EXPECT_EQ(graph_in("<graphml><key id='k' attr.name='weight'><default>5</default></key><graph "
                       "edgedefault='undirected'>"
                       "<edge source='a' target='b' directed='true'/><edge source='b' "
                       "target='c'/></graph></graphml>"),
              "3: a>b 5, b>c 5, c>b 5");
    EXPECT_EQ(
        graph_in(
            "<gexf><graph><attributes class='edge'><attribute id='0' title='cost'/></attributes>"
            "<edge source='a' target='b'><attvalue for='0' value='6'/></edge></graph></gexf>",
            {{Topic::Weight, "cost"}}),
        "2: a-b 6");
}

TEST(Networks, AFileThatIsCutShortOrOutOfRangeIsRefused) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2", "cut short"},
             {"%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 4", "f:3: "},
             {"%%MatrixMarket matrix coordinate pattern general\n3 4 1\n1 2", "square"},
             {"*Vertices 2\n*Edges\n1 3", "f:3: "},
             {"graph [ edge [ source 0 target 1 ]", "cut short"},
             {"<graphml>\n<graph><edge source='a' target='b'/>", "cut short"}})
        EXPECT_THAT(network_refusal(text), HasSubstr(cause)) << text;
}

TEST(Networks, EntitiesNeitherReadOtherFilesNorSwell) {
    const std::string graph =
        "<graphml><graph><node id='a'><data key='label'>&e;</data></node><edge source='a' "
        "target='b'/></graph></graphml>";
    EXPECT_EQ(graph_in("<!DOCTYPE graphml [<!ENTITY e 'elm'>]>" + graph), "2: b-elm 1");
    const test::TemporaryFolder folder;
    test::write_file(folder / "other", "ash");
    EXPECT_THAT(network_refusal("<!DOCTYPE graphml [<!ENTITY e SYSTEM '" +
                                (folder / "other").string() + "'>]>" + graph),
                HasSubstr("another file"));
    std::string entities = "<!ENTITY e0 'aaaaaaaaaa'>";
    for (int level = 1; level <= 12; ++level) {
        entities += "<!ENTITY e" + (level < 12 ? std::to_string(level) : "") + " '";
        for (int copy = 0; copy < 10; ++copy) entities += "&e" + std::to_string(level - 1) + ';';
        entities += "'>";
    }
    EXPECT_THAT(network_refusal("<!DOCTYPE graphml [" + entities + "]>" + graph),
                HasSubstr("expand past the limit"));
}

}  // namespace
}  // namespace throng
