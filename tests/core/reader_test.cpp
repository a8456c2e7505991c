#include "base/limits.hpp"
#include "format/toml_limits.hpp"
#include "models/registry.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view clean = R"(format = 1
model = "flock"
title = "Été 🐦"
seed = 7

[parameters]
count = 60
separation_weight = 2.0
separation_push = "normalised"
boundary = "turn_back"

[view]
colour_by = "neighbours"

[[events]]
step = 600
set = { cohesion_weight = 2.5 }

[[events]]
step = 1800
action = "scatter"
)";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string refusal(const std::string& text) {
    return test::refusal_of([&] { test::parse(text); });
}

std::string refusal_of_parameter(const std::string& line) {
    return refusal("model = \"flock\"\n[parameters]\n" + line + '\n');
}

TEST(Reader, ReadsEveryPart) {
    const ExperimentFile experiment = test::parse(std::string(clean));
    const Model& model = experiment.model();
    EXPECT_EQ(experiment.title, "Été 🐦");
    EXPECT_EQ(experiment.script.start.seed, 7);
    EXPECT_EQ(experiment.script.start.parameters[index_of("separation_weight", model.parameters)],
              2);
    const std::vector<Event> events{{600, test::set(model, "cohesion_weight", 2.5)},
                                    {1800, Act{0}}};
    EXPECT_EQ(experiment.script.events, events);
}

TEST(Reader, NeedsOnlyTheModel) {
    EXPECT_EQ(test::parse("model = 'flock'"), default_experiment(find_model("flock")));
}

TEST(Reader, ForgivesWhatIsUnambiguous) {
    const ExperimentFile expected = test::parse(std::string(clean));
    for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
             {"format",
              "\xEF\xBB\xBF"
              "format"},
             {"\n", "\r\n"},
             {"\n", "\r"},
             {"separation_weight", "Separation-Weight"},
             {"[parameters]", "[PARAMETERS]"},
             {"turn_back", "Turn-Back"},
             {"flock", "Flock"},
             {"scatter", "SCATTER"},
             {"colour_by = \"neighbours", "color_by = \"neighbors"},
             {"normalised", "normalized"},
             {"2.0", "2"},
             {"= 60\n", "= 60.0\n"},
             {"2.5", "\"2.5\""},
             {"= 7", "= \"7\""},
             {"600", "6e2"}}) {
        EXPECT_EQ(test::parse(replaced(clean, from, to)), expected) << to;
    }
}

TEST(Reader, ReadsUtf16InBothOrdersAndSaysHowToSaveAnyWithoutAMark) {
    for (const std::u16string mark : {u"", u"\uFEFF"}) {
        std::string little;
        std::string big;
        for (const char16_t unit : mark + u"model = \"flock\"\r\ntitle = \"Été → 🐦\"\r\n") {
            little += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
            big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xFFU)};
        }
        for (const std::string& bytes : {little, big}) {
            if (mark.empty()) {
                EXPECT_THAT(
                    refusal(bytes),
                    HasSubstr(
                        ":1: this is not UTF-8 text, or UTF-16 with a byte-order mark; save"));
                continue;
            }
            EXPECT_EQ(test::parse(bytes).title, "Été → 🐦");
            EXPECT_THAT(refusal(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
            EXPECT_THAT(refusal(bytes.substr(0, bytes.size() - 8)), HasSubstr("cut short"));
        }
    }
}

TEST(Reader, NamesFileLineKeyValueAndWhatIsAllowed) {
    EXPECT_EQ(refusal_of_parameter("cohesion_weight = -1"),
              "test.throng:3: cohesion_weight = -1: must be a number from 0 to 1,000");
    EXPECT_EQ(refusal_of_parameter("boundary = \"bounce\""),
              "test.throng:3: boundary = \"bounce\": must be turn_back, wrap, torus or open");
    EXPECT_EQ(refusal_of_parameter("cohesoin_weight = 1"),
              "test.throng:3: cohesoin_weight = 1: unknown key; did you mean \"cohesion_weight\"?");
}

TEST(Reader, NamesTheCause) {
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"max_speed = nan", "= nan: must be a number"},
             {"max_speed = inf", "= inf: must be a number"},
             {"max_speed = \"NaN\"", "must be a number"},
             {"max_speed = true", "must be a number"},
             {"max_speed = [1]", "must be a number"},
             {"max_speed = 1979-05-27", "a date"},
             {"count = 60.5", "whole number"},
             {"count = 2000001", "2,000,000"},
             {"time_step = 0", "from 0.0001"},
             {"boundary = 2", "turn_back"},
             {"cap_total_force = 2", "true or false"},
             {"max_speed = 1,5", "decimal comma"},
             {"max_speed = \"1,5\"", "decimal comma"},
             {"boundary = “torus”", "curly quotes"},
             {"boundary = torus", "needs quotes"},
             {"cap_total_force = True", "lower case"},
             {"max_speed = .5", "0.5"},
             {"max_speed =", "missing"},
             {"seed = 3", "top of the file"},
             {"colour_by = \"speed\"", "under [view]"},
             {"width = 9 # caf\xE9", "UTF-8"}}) {
        EXPECT_THAT(refusal_of_parameter(line),
                    AllOf(HasSubstr("test.throng:3: "), HasSubstr(cause)))
            << line;
    }
}

TEST(Reader, RefusesBadStructure) {
    for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
             {"format = 3\nnovelty = 1", "newer version"},
             {"seed = -1", "whole number from 0"},
             {"max_speed = 3", "under [parameters]"},
             {"parameters = 3", "must be a table"},
             {"[parameters]\nwidth = 5\nWidth = 6", "already given"},
             {"[[agents]]\nvelocity = [1, 2]", "\"position\" is missing"},
             {"[[agents]]\nposition = [1, nan]", "position = nan"},
             {"[[agents]]\nposition = [1,5, 2,5]", "decimal comma"},
             {"[[events]]\naction = \"scatter\"", "\"step\" is missing"},
             {"[[events]]\nstep = 1", "does nothing"},
             {"[[events]]\nstep = -1\naction = \"scatter\"", "whole number from 0"},
             {"[[events]]\nstep = 1\naction = \"scater\"", "did you mean \"scatter\""},
             {"[[events]]\nstep = 1\nset = { count = 5 }", "cannot change during a run"},
             {"[[events]]\nstep = 1\nset = { margin = inf }", "must be a number"},
             {"[[events]]\nstep = 1\npointer = [inf, 0]", "must be a number"},
             {"[[events]]\nstep = 1\npointer_moves = [0, 1]", "in threes"},
             {"[view]\ncharts = [\"polarity\"]", "polarisation"},
             {"[view]\nzoom = 0", "must be a number"},
             {"[saved]\nstep = 1\nstate_hash = \"xyz\"", "hexadecimal"}}) {
        EXPECT_THAT(refusal("model = \"flock\"\n" + rest), HasSubstr(cause)) << rest;
    }
    EXPECT_THAT(refusal(""), HasSubstr("\"model\" is missing"));
    EXPECT_THAT(refusal("model = \"flok\""), HasSubstr("did you mean \"flock\""));
    EXPECT_THAT(refusal("modle = \"flock\""), HasSubstr("did you mean \"model\""));
}

TEST(Reader, AToleranceThatIsAListIsPlacedOnce) {
    EXPECT_THAT(refusal("model = 'flock'\n[[pages]]\nexpect = 1\ntolerance = [1]"),
                testing::AllOf(testing::HasSubstr(":4: tolerance = [1]: must be a number, or text"),
                               testing::Not(testing::ContainsRegex("tolerance.*tolerance"))));
}

TEST(Reader, RefusesEachLimitWithItsNumber) {
    EXPECT_THAT(refusal(std::string(limits::file_bytes + 1, ' ')), HasSubstr("64 MB"));
    EXPECT_THAT(refusal("x = " + std::string(33, '[') + std::string(33, ']')),
                HasSubstr("32 deep"));
    EXPECT_THAT(refusal(replaced(std::string(200'000, '.'), ".", "a.") + "a = 1"),
                HasSubstr("32 deep"));
    const std::string agents =
        replaced(std::string(200'001, '.'), ".", "[[agents]]\nposition = [0, 0]\n");
    EXPECT_THAT(refusal("model = \"flock\"\n" + agents), HasSubstr("limit is 200,000"));
}

TEST(Reader, EachRunOfAFileHasItsOwnLimitOfListedAgents) {
    std::string text;
    for (const std::string table : {"variants.", "variants.", "", "work."}) {
        if (table == "variants.") text += "[[variants]]\n";
        for (std::size_t id = 0; id <= limits::listed_agents / 2; ++id)
            text += "[[" + table + "agents]]\n";
    }
    EXPECT_NO_THROW(check_toml_limits(text, "f"));
}

TEST(Reader, BracketsInTextAndCommentsAreNotNesting) {
    const std::string brackets(40, '[');
    EXPECT_EQ(test::parse("model = 'flock' # " + brackets + "\nnotes = \"\"\"\\\"\n" + brackets +
                          R"(""")")
                  .notes,
              "\"\n" + brackets);
}

TEST(Reader, WarnsOfACountThatListedAgentsOverride) {
    const std::string agent = "[[agents]]\nposition = [1, 2]\n";
    EXPECT_THAT(
        parse_experiment("model = 'flock'\n[parameters]\ncount = 9\n" + agent, "f").warnings,
        testing::ElementsAre(HasSubstr("f:3: count = 9 has no effect")));
    EXPECT_TRUE(parse_experiment("model = 'flock'\n[parameters]\ncount = 1\n" + agent, "f")
                    .warnings.empty());
}

TEST(Reader, OrdersEventsByStepAndThenAsWritten) {
    const ExperimentFile experiment = test::parse(
        "model = 'flock'\n[[events]]\nstep = 9\nset = { width = 500, height = 400 }\naction = "
        "'scatter'\n"
        "[[events]]\nstep = 3\npointer = [1, 2]\n");
    const Model& model = experiment.model();
    const std::vector<Event> events{{3, MovePointer{Vec2{1, 2}}},
                                    {9, test::set(model, "width", 500)},
                                    {9, test::set(model, "height", 400)},
                                    {9, Act{0}}};
    EXPECT_EQ(experiment.script.events, events);
}

}  // namespace
}  // namespace throng
