#include "support/support.hpp"
#include "typeset/layout.hpp"
#include "typeset/prose.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace throng {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Every character is the same block.
std::vector<tex::Box> pieces_of(std::string_view source, tex::Style style = tex::Style::Display) {
    return tex::set_in_pieces(
        tex::parse(source), style, [](std::string_view text, tex::Face /*face*/) {
            return tex::Extent{
                0.5 * static_cast<double>(text.size() -
                                          std::ranges::count_if(text, continues_character)),
                0.7, 0};
        });
}

tex::Box set(std::string_view source, tex::Style style = tex::Style::Display) {
    tex::Box whole;
    for (tex::Box& piece : pieces_of(source, style)) whole.append(std::move(piece));
    return whole;
}

std::string letters_in(const tex::Box& box) {
    std::string text;
    for (const tex::Box::Letters& each : box.letters) text += each.text;
    return text;
}

tex::Box::Letters letter(const tex::Box& box, std::string_view text) {
    return box.letters.at(std::ranges::find(box.letters, text, &tex::Box::Letters::text) -
                          box.letters.begin());
}

TEST(Typeset, AFractionIsCentredOnEachSideOfItsRule) {
    const tex::Box box = set(R"(\frac{a}{bcd})");
    const double rule = box.strokes.at(0).points[0].y;
    EXPECT_GT(letter(box, "a").origin.y, rule);
    EXPECT_LT(letter(box, "c").origin.y + 0.7, rule);
    EXPECT_DOUBLE_EQ(letter(box, "a").origin.x, letter(box, "c").origin.x);
    EXPECT_EQ(letters_in(set(R"({a \over bcd})")), "abcd");
}

TEST(Typeset, ARootCoversAllThatIsUnderIt) {
    const tex::Box box = set(R"(r = \sqrt{1 - K_c/K})");
    EXPECT_EQ(letters_in(box), "r=1−Kc/K");
    const std::vector<Vec2>& sign = box.strokes.at(0).points;
    EXPECT_LT(sign.end()[-2].x, letter(box, "1").origin.x);
    EXPECT_GT(sign.back().x, box.letters.back().origin.x + 0.5);
    EXPECT_GT(sign.back().y, 0.7);
    EXPECT_LT(letter(box, "c").origin.y, 0);
    EXPECT_LT(letter(box, "c").scale.x, 1);
    EXPECT_EQ(letter(box, "K").face, tex::Face::Italic);
    EXPECT_EQ(letter(box, "1").face, tex::Face::Upright);
}

TEST(Typeset, ASumsLimitsAreAboveAndBelowItOnlyInADisplay) {
    const tex::Box display = set(R"(\sum_j^N)");
    EXPECT_DOUBLE_EQ(letter(display, "N").origin.x + 0.25 * letter(display, "N").scale.x,
                     display.width / 2);
    const tex::Box text = set(R"(\sum_j^N)", tex::Style::Text);
    EXPECT_GE(letter(text, "N").origin.x, 0.5 * letter(text, "∑").scale.x);
    EXPECT_LT(text.height + text.depth, display.height + display.depth);
}

TEST(Typeset, SignsAreSpacedAsInTheTeXbook) {
    EXPECT_DOUBLE_EQ(set("a=b").width, 1.5 + 2 * 5.0 / 18);
    EXPECT_DOUBLE_EQ(set("a-b").width, 1.5 + 2 * 4.0 / 18);
    EXPECT_DOUBLE_EQ(set("(-b)").width, 2);
    EXPECT_DOUBLE_EQ(set(R"(\sin x)").width, 2 + 3.0 / 18);
    EXPECT_DOUBLE_EQ(set("a≤β").width, set(R"(a \le \beta)").width);
}

TEST(Typeset, BracketsGrowToHoldWhatIsBetweenThem) {
    const tex::Box box = set(R"(\left( \frac{a}{b} \right))");
    const tex::Box inside = set(R"(\frac{a}{b})");
    EXPECT_GE(0.7 * letter(box, "(").scale.y, inside.height + inside.depth);
}

TEST(Typeset, ALineBreaksOnlyOutsideEveryBracket) {
    std::vector<std::string> pieces;
    for (const tex::Box& piece :
         pieces_of(R"(a = b \times (c + d) - |e - f| + \left[g + h\right])"))
        pieces.push_back(letters_in(piece));
    EXPECT_THAT(pieces, ElementsAre("a", "=b×(c+d)", "−|e−f|", "+[g+h]"));
}

TEST(Typeset, AlignedLinesMeetAtTheirSigns) {
    const tex::Box box = set("\\begin{align*} abc &= d \\\\[4pt]\ne &< f \\\\ \\end{align*}");
    EXPECT_EQ(letters_in(box), "abc=de<f");
    EXPECT_DOUBLE_EQ(letter(box, "=").origin.x, letter(box, "<").origin.x);
    EXPECT_GT(letter(box, "=").origin.y, letter(box, "<").origin.y + 1);
}

TEST(Typeset, AMistakeIsNamed) {
    for (const auto& [source, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {R"(\farc{a}{b})", "\\farc"},
             {R"(\frac{a})", "after \\frac"},
             {"{a", "has no }"},
             {"a}", "has no {"},
             {"a^b^c", "twice"},
             {R"(\left(a)", "no \\right"},
             {R"(\begin{cases}a)", "no \\end{cases}"},
             {"\frac{a}{b}", "lost its backslash"},
             {"\theta", "\\theta"},
             {"\nu", "\\nu"},
             {std::string(100, '{'), "nested"},
             {std::string(5000, 'a'), "limit"}})
        EXPECT_THAT(test::refusal_of([source = source] { tex::parse(source); }), HasSubstr(cause))
            << source;
}

TEST(Typeset, AnySoupOfTokensIsRefusedOrSetInFiniteRoom) {
    EXPECT_TRUE(rc::check([] {
        const auto token = rc::gen::element<std::string>(
            "{", "}", "^", "_", "&", "\\\\", "x", "é", "(", ")", "|", "'", "\\", "\\frac", "\\sqrt",
            "[", "]", "\\left", "\\right", "\\hat ", "\\text", "\\over ", "\\sum", "\\big",
            "\\begin{matrix}", "\\end{matrix}", "\\,", "-", "\\mathbb ", "\\not", "$");
        for (int attempt = 0; attempt < 100; ++attempt) {
            std::string source;
            for (const std::string& each :
                 *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(token)))
                source += each;
            from_markdown(source);
            test::refusal_of([&] {
                const tex::Box box = set(source);
                RC_ASSERT(std::isfinite(box.width + box.height + box.depth));
            });
        }
    }));
}

std::vector<std::string> equations_in(std::string_view markdown) {
    std::vector<std::string> all;
    for (const Equation& equation : from_markdown(markdown).equations)
        all.push_back((equation.is_display ? "!" : "") + equation.tex);
    return all;
}

TEST(Prose, FindsTeXHoweverItIsMarkedOff) {
    EXPECT_THAT(equations_in("- item\n\n    $a$"), ElementsAre("a"));
    EXPECT_THAT(equations_in("$a$, \\(b\\), $$c\n+d$$ and \\[e\\]; H$_2$O\n\n> $$f\n> g$$"),
                ElementsAre("a", "b", "!c\n+d", "!e", "_2", "!f\n g"));
    EXPECT_THAT(equations_in("\\begin{equation}x\\end{equation}"),
                ElementsAre("!\\begin{equation}x\\end{equation}"));
}

TEST(Prose, LeavesPricesAndCodeAlone) {
    for (const char* text :
         {"$5 and $6", "from $5-$6", "5$ or 6$", "\\$a$", "`$a$ b*c*d`", "```\n$a$\n\nb*c\n```",
          "$a\n\nb$", "a\n\n    b*c $d$\n    e*f", "**K**uramoto *is* **so**", "这是*强调*文字"})
        EXPECT_EQ(from_markdown(text).text, text);
}

TEST(Prose, AProductKeepsItsStars) {
    EXPECT_EQ(from_markdown("K*r*sin(a)*(b) *so* x**2 + y**2, 2*π*θ").text,
              R"(K\*r\*sin(a)\*(b) *so* x\*\*2 + y\*\*2, 2\*π\*θ)");
}

}  // namespace
}  // namespace throng
