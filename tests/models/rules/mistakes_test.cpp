// What a beginner is told.

#include "format/reader.hpp"
#include "models/registry.hpp"
#include "rules/vocabulary.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::HasSubstr;

std::string complaint_about(const std::string& rules, const std::string& rest = "") {
    return test::refusal_of([&] { test::parse(test::rules_file(rules, rest)); });
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t time = 0; time < times; ++time) {
        for (const char letter : text)
            all += letter == '@' ? std::to_string(time) : std::string(1, letter);
    }
    return all;
}

/// In each, a $ stands just before the place that the message must give.
TEST(RulesMistakes, HaveTheirLineAndColumnAndSayWhatWouldDo) {
    const std::string opening =
        "slider speed = 2 from 0 to 4\nstate velocity = [1, 0]\nnear = within(5)\n";
    for (auto [text, advice] : std::vector<std::pair<std::string, std::string>>{
             {"a = velocity $+ 1",
              "with a vector on its left and a number on its right; make the number a vector"},
             {"a = velocity $* velocity", "dot(a, b)"},
             {"a = if speed $= 1 then 1 else 0", "write =="},
             {"a = count(near where other.id $= 1)", "write =="},
             {"a $== 1", "a single ="},
             {"a = 2$speed", "write 2 * speed"},
             {"a = 2$(1 + speed)", "to multiply"},
             {"a = $speed(1 + speed)", "write speed * (...)"},
             {"a = sin $speed", "sin(a)"},
             {"a = velocity$[0]", "velocity.x"},
             {"a = mean$(near, unit(offset)\nb = 1", "never closed"},
             {"a = (1 + 2)$)", "closes no bracket"},
             {"a = $[1, 2)", "needs a \"]\""},
             {"a = $(speed, speed)", "square brackets"},
             {"a = 0$,5", "0.5"},
             {"a = 1 +$\n 2", "only while a bracket is open"},
             {"a = 1\n  $+ 2", "put brackets round"},
             {"a = $other.velocity", "only inside a set"},
             {"a = 1 / $distance", "only inside a set"},
             {"a = sum(near, $weight)", "only a link"},
             {"a = $near.velocity", "mean(near, other.velocity)"},
             {"a = rotate(velocity, 30$°)", "30 * pi / 180"},
             {"a = sin(30 $degrees)", "radians"},
             {"slider a = 1 from 0 to 2 $“More.”", "curly quote"},
             {"slider a = 1 from 0 to 2 $\"More.", "never closed"},
             {"slider a = 1 from 0 to 2 $More", "double quotes"},
             {"a = 1 # é\nb = [1, 2] $− velocity", "type a minus"},
             {"$θ = 1", "theta"},
             {"a = speed$**2", "x^2"},
             {"a = 0 < speed $< 1", "a < b and b < c"},
             {"a = if speed > 1 then 1$", "\"else\""},
             {"a = if $speed then 1 else 0", "x > 0"},
             {"a = if speed > 1 then velocity else $0", "[0, 0]"},
             {"slider $count = 5 from 0 to 9", "built in"},
             {"slider $time = 5 from 0 to 9", "built in"},
             {"state $distance = 5", "built in"},
             {"slider a = 5$", "\"from\""},
             {"slider a = $5 from 0 to 1", "outside the slider's range"},
             {"slider a = 1 from 0 to $speed", "plain numbers"},
             {"$slidr a = 1 from 0 to 2", "did you mean \"slider\"?"},
             {"a = $velocty", "did you mean \"velocity\"?"},
             {"a = $Speed", "did you mean \"speed\"?"},
             {"a = $lenght(velocity)", "did you mean \"length\"?"},
             {"a = $ln(speed)", "log(x)"},
             {"a = $x", "position.x"},
             {"a = $limit(velocity)", "limit(v, most)"},
             {"a = sin($velocity)", "must be a number"},
             {"a = mean($velocity, 1)", "must be a set"},
             {"a = sum(near, $distance < 1)", "count(near where distance < 1)"},
             {"a = sum(near, count(within($distance)))", "other.NAME"},
             {"a = count(nearest($2.5))", "whole number"},
             {"$velocity = [0, 1]", "next velocity"},
             {"$position = [0, 1]", "next position"},
             {"next $velocity.x = 1", "given whole"},
             {"next $energy = 1", "state energy = "},
             {"next velocity = $speed", "must be a vector"},
             {"next velocity = velocity\nrate $velocity = velocity", "both a next and a rate"},
             {"$a = b + 1\nb = 2 * a", "a needs b needs a"},
             {"state $position = mean(near, other.velocity)", "circle"},
             {"measure $pace = mean(all, pace)", "with state or pace = ..."},
             {"state awake = $speed > 1", "if C then 1 else 0"},
             {"kick = random_direction()\nrate velocity = $kick", "noise velocity"},
             {"measure m = length($velocity)", "mean(all, velocity)"},
             {"measure m = count($near)", "mean(all, count(near))"},
             {"measure m = $mean(all, velocity)", "length(v)"},
             {"measure m = 1\ntheory m = mean($all, 1)", "sliders and time"},
             {"measure m = 1\ntheory m = $pointer.x", "sliders and time"},
             {"p = pointer\nmeasure m = 1\ntheory m = $p.x", "sliders and time"},
             {"p = 2 * pointer.y\nmeasure m = 1\ntheory m = time + $p", "sliders and time"},
             {"close = all where distance < 1\nmeasure m = count($close)", "no self"},
             {"measure m = mean(all, $other.id - id)", "no other"},
             {"k = random(0, 1)\nmeasure m = mean(all, $other.k - k)", "no other"},
             {"close = all where distance < random(0, 1)\nmeasure m = count($close)", "no self"},
             {"a = $kind", "\"kind\"; declare it"},
             {"$dx/dt = 1", "rate x = "},
             {"a = 1 $if speed > 1 else 0", "if C then A else B"},
             {"a = sin^2$(speed)", "sin(a)^2"},
             {"theory $m = 1", "measure m = "}}) {
        const std::size_t mark = text.find('$');
        const std::string before = opening + text.substr(0, mark);
        const std::string_view line = std::string_view(before).substr(before.rfind('\n') + 1);
        const std::string place =
            "test.throng:" + std::to_string(3 + std::ranges::count(before, '\n')) + ':' +
            std::to_string(1 + std::ssize(line) -
                           std::ranges::count_if(line, continues_character)) +
            ": ";
        EXPECT_THAT(complaint_about(opening + text.erase(mark, 1)),
                    testing::AllOf(testing::StartsWith(place), HasSubstr(advice)))
            << text;
    }
}

TEST(RulesMistakes, KeepTheirPlaceHoweverTheTextIsQuoted) {
    for (const auto& [quoted, place] :
         {std::pair{"'a = b'", ":2:14: "},
          {"'''a = b\nc = 1'''", ":2:16: "},
          {"\"\"\"\r\nc = 1\r\na = b\r\n\"\"\"", ":4:5: "},
          {R"("c = 1\na = b")", ":2: line 2 of the rules, column 5: "}}) {
        EXPECT_THAT(test::refusal_of([text = quoted] {
                        test::parse(std::string("model = 'rules'\nrules = ") + text);
                    }),
                    HasSubstr(std::string(place) + "nothing is called \"b\""));
    }
    EXPECT_THAT(test::refusal_of([] { test::parse("model = 'rules'"); }),
                HasSubstr("\"rules\" is missing"));
    EXPECT_THAT(complaint_about("\na = count(linked)"),
                testing::StartsWith("test.throng:4: line 2 of the rules uses \"linked\""));
}

TEST(RulesMistakes, WhatIsAllowedButUnlikelyIsWarnedOf) {
    const auto warnings = [](const std::string& rules) {
        return parse_experiment(test::rules_file(rules), "f").warnings;
    };
    for (const auto& [rules, advice] :
         {std::pair{"a = sin(90)", "f:3:9: angles are in radians"},
          {"a = direction(random(0, 360))", "random(0, 360) * pi / 180"},
          {"slider b = 5 from 0 to 180\na = rotate([1, 0], b)", "b * pi / 180"},
          {"a = mean(all, position)", "other.position"},
          {"a = mean(all, direction(id))", "other.NAME"},
          {"a = mean(within(5), other.position)", "offset"},
          {"state h = random(0, 360)\na = sin(h)", "h * pi / 180"},
          {"a = count(others where position.x > 5)", "other.NAME"}})
        EXPECT_THAT(warnings(rules), testing::ElementsAre(HasSubstr(advice)));
    EXPECT_THAT(warnings("a = sin(90 * pi / 180) + cos(3)\nmeasure m = mean(all where id > 2, a)"),
                testing::IsEmpty());
    for (const Preset& preset : all_presets())
        EXPECT_THAT(parse_experiment(preset.text, "f").warnings, testing::IsEmpty());
}

TEST(RulesMistakes, WordsThatOnlyBeginAStatementOrACallAreFreeAsNames) {
    EXPECT_EQ(complaint_about("slider noise = 1 from 0 to 2\nstate heading = noise\nstate angle = "
                              "angle([1, 1])\nrate = 2\n"
                              "noise heading = noise * rate\nheading heading\ncolor angle\nmeasure "
                              "heading = mean(all, heading)"),
              "");
}

TEST(RulesMistakes, AMeasureMayDrawForEachAgent) {
    EXPECT_EQ(complaint_about("measure a = mean(all where random(0, 1) < id, id * normal())\n"
                              "measure b = mean(all, other.id * normal())"),
              "");
}

TEST(RulesMistakes, PastALimitIsRefusedAndUpToItIsNot) {
    const std::string doubling = "s = all\n" + std::string("s_0 = s\n") + [] {
        std::string lines;
        for (int level = 0; level < 60; ++level)
            lines += "s_" + std::to_string(level + 1) + " = if id > 1 then s_" +
                     std::to_string(level) + " else s_" + std::to_string(level) + '\n';
        return lines;
    }();
    for (const std::string& rules :
         {repeated("# A comment.\n", 10'000), repeated("a@ = 1\n", 1001),
          "a = " + repeated("(", 40'000) + '1' + repeated(")", 40'000),
          "a = " + repeated("-", 90'000) + '1', "a = 1" + repeated("+1", 40'000),
          "a = 2" + repeated("^2", 40'000), "a = " + repeated("if id > 1 then 1 else ", 4000) + '1',
          "a = all" + repeated(" where id > 1", 33), repeated("state a@ = 1\n", 33),
          repeated("measure a@ = 1\n", 101),
          repeated("a@ = turn(position, rotate(position, id + @), 1)\n", 900), doubling})
        EXPECT_THAT(complaint_about(rules), HasSubstr("limit")) << excerpt(rules);
    EXPECT_THAT(complaint_about("state a = sum(others, distance)", "parameters.count = 2000000"),
                HasSubstr("limit"));
    EXPECT_THAT(
        complaint_about("state a = sum(others, sin(sin(distance)))", "parameters.count = 20000"),
        HasSubstr("limit"));

    std::string chain = "state a = 0\nb0 = id\n";
    for (int link = 1; link < 997; ++link)
        chain += 'b' + std::to_string(link) + " = 1 + mean(agent(id), other.b" +
                 std::to_string(link - 1) + ")\n";
    Replay run(
        test::parse(test::rules_file(chain + "next a = b996" + repeated(" + 1", 198))).script);
    run.advance();
    EXPECT_EQ(test::column(run, "a")[5], 5 + 996 + 198);
}

TEST(RulesVocabulary, EveryWordOfItIsKnownAndIsOffered) {
    const Language& language = *find_model("rules")->source.value().language;
    const auto offered = language.completions("my_name = (");
    for (const std::string_view word : rules::function_names()) {
        EXPECT_THAT(complaint_about("a = " + std::string(word) + "(1, 1, 1, 1)"),
                    HasSubstr("takes"))
            << word;
        EXPECT_EQ(std::ranges::count(offered, std::string(word) + '(', &Language::Completion::text),
                  1)
            << word;
    }
    for (const std::string_view word : rules::built_in_names())
        EXPECT_THAT(complaint_about("a = " + std::string(word)),
                    testing::Not(HasSubstr("nothing is called")))
            << word;
    EXPECT_EQ(std::ranges::count(offered, "my_name", &Language::Completion::text), 1);
}

}  // namespace
}  // namespace throng
