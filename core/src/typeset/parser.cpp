#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "text/numbers.hpp"
#include "typeset/symbols.hpp"
#include "typeset/tokens.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace throng::tex {
namespace {

using Accent = Accented::Accent;
using Columns = Table::Columns;

[[noreturn]] void fail(const std::string& problem, Cause cause = Cause::Malformed) {
    throw InputError(cause, problem);
}

/// The alphabets that stand for sets and transforms, as far as common fonts have them.
std::string in_alphabet(std::string_view list, const std::string& letter) {
    const Names words = split(list, ' ');
    const auto found = std::ranges::find(words, letter);
    return found != words.end() && is_letter(letter[0]) ? std::string(found[1]) : letter;
}

class Parser {
public:
    explicit Parser(std::string_view source) : tokens_(source) {}

    Formula whole() {
        Table lines = rows(Columns::Paired);
        expect({}, {});
        if (lines.rows.size() == 1 && lines.rows[0].size() == 1) return std::move(lines.rows[0][0]);
        if (std::ranges::all_of(lines.rows, [](const auto& row) { return row.size() == 1; }))
            lines.columns = Columns::Centred;
        return {{std::move(lines)}};
    }

    static Names command_names() {
        Names names = symbol_names();
        for (const auto& [name, read] : commands()) names.push_back(name);
        return names;
    }

private:
    using Command = std::function<Atom(Parser&)>;
    using Commands = std::map<std::string_view, Command>;

    static const Commands& commands() {
        static const Commands all = [] {
            Commands table;
            add_structures(table);
            add_accents(table);
            add_alphabets(table);
            add_brackets(table);
            return table;
        }();
        return all;
    }

    static void add_structures(Commands& table) {
        table["frac"] = [](Parser& in) { return Atom{Fraction{in.argument(), in.argument()}}; };
        for (const auto& [name, style] :
             {std::pair{"dfrac", Style::Display}, {"tfrac", Style::Text}})
            table[name] = [style = style, fraction = table["frac"]](Parser& in) {
                return Atom{Group{{fraction(in)}, style}};
            };
        for (const auto& [name, style] : {std::pair{"displaystyle", Style::Display},
                                          {"textstyle", Style::Text},
                                          {"scriptstyle", Style::Script}})
            table[name] = [style = style](Parser& in) { return Atom{Group{in.list(), style}}; };
        table["binom"] = [](Parser& in) {
            return Atom{Fenced{"(", {{Fraction{in.argument(), in.argument(), false}}}, ")"}};
        };
        table["sqrt"] = [](Parser& in) {
            Formula index;
            if (in.tokens_.take_if("[")) {
                index = in.list("]");
                in.expect("]", "a root's [ has no ]");
            }
            return Atom{Radical{in.argument(), std::move(index)}};
        };
        table["overset"] =
            table["stackrel"] = [](Parser& in) { return in.stacked(&Atom::superscript); };
        table["underset"] = [](Parser& in) { return in.stacked(&Atom::subscript); };
        table["substack"] = [](Parser& in) {
            in.expect("{", "\\substack needs {braces} after it");
            Table lines = in.rows(Columns::Centred);
            in.expect("}", "a { has no }");
            return Atom{std::move(lines)};
        };
        table["pmod"] = [](Parser& in) {
            return Atom{
                Group{{{Space{0.5}}, {Symbol{"(mod "}}, {Group{in.argument()}}, {Symbol{")"}}}}};
        };
        table["tag"] = [](Parser& in) {
            return Atom{Group{{{Space{2}}, {Symbol{'(' + in.words() + ')'}}}}};
        };
        table["label"] = [](Parser& in) {
            in.words();
            return Atom{Space()};
        };
        table["begin"] = &Parser::environment;
    }

    static void add_accents(Commands& table) {
        for (const auto& [names, accent] : {std::pair{"hat widehat", Accent::Hat},
                                            {"tilde widetilde", Accent::Tilde},
                                            {"bar overline", Accent::Bar},
                                            {"vec overrightarrow", Accent::Arrow},
                                            {"dot", Accent::Dot},
                                            {"ddot", Accent::TwoDots},
                                            {"underline", Accent::Underline},
                                            {"boxed", Accent::Frame},
                                            {"not cancel", Accent::Slash}}) {
            for (const std::string_view name : split(names, ' '))
                table[name] = [accent = accent](Parser& in) {
                    Formula base = in.argument();
                    const Class kind = base.size() == 1 ? base[0].kind : Class::Ordinary;
                    return Atom{Accented{accent, std::move(base)}, kind};
                };
        }
        for (const auto& [name, accent] :
             {std::pair{"underbrace", Accent::Underline}, {"overbrace", Accent::Bar}})
            table[name] = [accent = accent](Parser& in) {
                return Atom{Accented{accent, in.argument()}, Class::Ordinary, Atom::Limits::Always};
            };
    }

    static void add_alphabets(Commands& table) {
        for (const auto& [names, face] : {std::pair{"text textrm mbox", Face::Upright},
                                          {"textit", Face::Italic},
                                          {"textbf", Face::Bold}}) {
            for (const std::string_view name : split(names, ' '))
                table[name] = [face = face](Parser& in) { return Atom{Symbol{in.words(), face}}; };
        }
        table["operatorname"] = [](Parser& in) {
            const auto limits =
                in.tokens_.take_if("*") ? Atom::Limits::InDisplay : Atom::Limits::Never;
            return Atom{Symbol{in.words()}, Class::Operator, limits};
        };
        for (const auto& [names, face] : {std::pair{"mathrm mathsf mathtt", Face::Upright},
                                          {"mathit", Face::Italic},
                                          {"mathbf", Face::Bold},
                                          {"boldsymbol bm", Face::BoldItalic}}) {
            for (const std::string_view name : split(names, ' '))
                table[name] = [face = face](Parser& in) {
                    return in.in_face(face, [&] { return in.argument(); });
                };
        }
        for (const auto& [name, face] : {std::pair{"rm", Face::Upright}, {"bf", Face::Bold}})
            table[name] = [face = face](Parser& in) {
                return in.in_face(face, [&] { return in.list(); });
            };
        for (const auto& [name, list] :
             {std::pair{"mathbb", "C ℂ E 𝔼 H ℍ N ℕ P ℙ Q ℚ R ℝ S 𝕊 T 𝕋 Z ℤ"},
              {"mathcal", "B ℬ E ℰ F ℱ H ℋ I ℐ L ℒ M ℳ R ℛ"}}) {
            table[name] = [list = list](Parser& in) {
                Formula letters = in.argument();
                for (Atom& atom : letters) {
                    auto* const symbol = std::get_if<Symbol>(&atom.nucleus);
                    if (symbol == nullptr) continue;
                    const std::string letter = in_alphabet(list, symbol->text);
                    if (letter != symbol->text) *symbol = {letter};
                }
                return Atom{Group{std::move(letters)}};
            };
        }
    }

    static void add_brackets(Commands& table) {
        table["left"] = [](Parser& in) {
            Fenced fenced{in.delimiter().text, in.list()};
            in.expect("\\right", "a \\left has no \\right");
            fenced.close = in.delimiter().text;
            return Atom{std::move(fenced)};
        };
        for (const auto& [names, height] : {std::pair{"big bigl bigr bigm middle", 1.2},
                                            {"Big Bigl Bigr Bigm", 1.7},
                                            {"bigg biggl biggr", 2.2},
                                            {"Bigg Biggl Biggr", 2.8}}) {
            for (const std::string_view name : split(names, ' '))
                table[name] = [height = height](Parser& in) {
                    auto [text, kind] = in.delimiter();
                    return Atom{LargeSymbol{std::move(text), height}, kind};
                };
        }
    }

    /// Whatever else comes is blamed first, since it is what stopped the list.
    void expect(std::string_view wanted, const std::string& otherwise) {
        const std::string_view token = tokens_.take();
        if (token == wanted) return;
        if (token == "&" || token == "\\\\")
            fail(std::string(token) + " cannot stand inside braces or brackets");
        if (!otherwise.empty()) fail(otherwise);
        if (token == "}") fail("a } has no {");
        fail(token == "\\end" ? "an \\end has no \\begin" : "a \\right has no \\left");
    }

    static bool ends_list(std::string_view token) {
        return token.empty() || token == "}" || token == "&" || token == "\\\\" ||
               token == "\\right" || token == "\\end";
    }

    Formula list(std::string_view also_ends = {}) {
        Formula atoms;
        while (!ends_list(tokens_.peek()) && tokens_.peek() != also_ends) {
            if (tokens_.take_if("\\over"))
                return {{Fraction{std::move(atoms), {{Group{deeper([&] { return list(); })}}}}}};
            if (!take_script(atoms)) atoms.push_back(atom());
        }
        return atoms;
    }

    bool take_script(Formula& atoms) {
        const std::string_view token = tokens_.peek();
        if (token != "^" && token != "_" && token != "'" && token != "\\limits" &&
            token != "\\nolimits")
            return false;
        command_ = tokens_.take();
        if (atoms.empty()) atoms.push_back({Group()});
        Atom& base = atoms.back();
        if (token.starts_with('\\')) {
            base.limits = token == "\\limits" ? Atom::Limits::Always : Atom::Limits::Never;
        } else if (token == "'") {
            atoms.push_back({Symbol{"′"}});
        } else {
            Formula& script = token == "^" ? base.superscript : base.subscript;
            if (!script.empty())
                fail("one thing has " + std::string(token) + " twice; group them with {braces}");
            script = argument();
        }
        return true;
    }

    template <class Read>
    auto deeper(const Read& read) -> decltype(read()) {
        if (++depth_ > limits::nesting)
            fail("it is nested more than " + std::to_string(limits::nesting) + " deep",
                 Cause::OverLimit);
        auto result = read();
        --depth_;
        return result;
    }

    Formula argument() {
        const std::string_view owner = command_;
        if (ends_list(tokens_.peek()) || tokens_.peek() == "^" || tokens_.peek() == "_")
            fail("something is missing after " + std::string(owner));
        const bool is_braced = tokens_.peek() == "{";
        Atom one = atom();
        command_ = owner;
        return is_braced ? std::move(std::get<Group>(one.nucleus).body) : Formula{std::move(one)};
    }

    std::string words() { return tokens_.take_words(command_); }

    Atom atom() {
        const std::string_view token = tokens_.take();
        if (token == "{") {
            Formula body = deeper([&] { return list(); });
            expect("}", "a { has no }");
            return {Group{std::move(body)}};
        }
        if (!token.starts_with('\\')) return in_present_face(typed_symbol(token));
        const std::string_view name = token.substr(1);
        if (auto symbol = named_symbol(name)) return in_present_face(std::move(*symbol));
        const auto command = commands().find(name);
        if (command == commands().end()) {
            const Names known = command_names();
            const bool is_near = std::ranges::any_of(
                known, [&](std::string_view other) { return is_near_miss(name, other); });
            fail("there is no command " + excerpt(token) + (is_near ? suggestion(name, known) : ""),
                 Cause::Unknown);
        }
        command_ = token;
        return deeper([&] { return command->second(*this); });
    }

    Atom in_present_face(Atom atom) const {
        auto* const symbol = std::get_if<Symbol>(&atom.nucleus);
        if (symbol != nullptr && face_ && atom.kind == Class::Ordinary) symbol->face = *face_;
        return atom;
    }

    template <class Read>
    Atom in_face(Face face, const Read& read) {
        const std::optional<Face> before = std::exchange(face_, face);
        Atom atom{Group{read()}};
        face_ = before;
        return atom;
    }

    Atom stacked(Formula Atom::* side) {
        Formula script = argument();
        Formula base = argument();
        const Class kind = base.size() == 1 ? base[0].kind : Class::Ordinary;
        Atom atom{Group{std::move(base)}, kind, Atom::Limits::Always};
        atom.*side = std::move(script);
        return atom;
    }

    struct Delimiter {
        std::string text;
        Class kind = Class::Ordinary;
    };

    Delimiter delimiter() {
        const std::string_view token = tokens_.take();
        if (token == ".") return {};
        if (token == "<") return {"⟨", Class::Open};
        if (token == ">") return {"⟩", Class::Close};
        std::optional<Atom> atom;
        if (!token.empty() && token != "{" && token != "}")
            atom = token.starts_with('\\') ? named_symbol(token.substr(1)) : typed_symbol(token);
        const auto* const symbol = atom ? std::get_if<Symbol>(&atom->nucleus) : nullptr;
        if (!atom || symbol == nullptr ||
            std::string_view("()[]{}⟨⟩⌊⌋⌈⌉|‖/").find(symbol->text) == std::string_view::npos)
            fail(R"(a bracket, such as ( or \{, must follow \left, \right and \big)");
        return {symbol->text, atom->kind};
    }

    Table rows(Columns columns) {
        Table table{columns, {{}}};
        while (true) {
            table.rows.back().push_back(list());
            if (tokens_.take_if("\\\\")) {
                table.rows.emplace_back();
                tokens_.pass_length();
            } else if (!tokens_.take_if("&")) {
                break;
            }
        }
        const std::vector<Formula>& last = table.rows.back();
        if (table.rows.size() > 1 && last.size() == 1 && last[0].empty()) table.rows.pop_back();
        return table;
    }

    Atom environment() {
        struct Layout {
            Columns columns;
            std::string open;
            std::string close;
        };
        static const std::map<std::string, Layout> layouts{
            {"align", {Columns::Paired}},
            {"aligned", {Columns::Paired}},
            {"split", {Columns::Paired}},
            {"equation", {Columns::Centred}},
            {"gather", {Columns::Centred}},
            {"matrix", {Columns::Centred}},
            {"array", {Columns::Centred}},
            {"cases", {Columns::FlushLeft, "{"}},
            {"pmatrix", {Columns::Centred, "(", ")"}},
            {"bmatrix", {Columns::Centred, "[", "]"}},
            {"vmatrix", {Columns::Centred, "|", "|"}}};
        const std::string name = words();
        const auto layout = layouts.find(name.substr(0, name.find('*')));
        if (layout == layouts.end()) {
            Names known;
            for (const auto& [key, value] : layouts) known.emplace_back(key);
            fail("there is no environment " + in_quotes(name) + suggestion(name, known),
                 Cause::Unknown);
        }
        if (name == "array") words();
        const auto& [columns, open, close] = layout->second;
        Table table = rows(columns);
        const std::string unended = "\\begin{" + name + "} has no \\end{" + name + '}';
        expect("\\end", unended);
        if (tokens_.take_words("\\end") != name) fail(unended);
        if (open.empty()) return {std::move(table)};
        return {Fenced{open, {{Group{{{std::move(table)}}, Style::Text}}}, close}};
    }

    Tokens tokens_;
    /// The last that takes arguments, to be named in a message.
    std::string_view command_;
    std::optional<Face> face_;
    int depth_ = 0;
};

/// Between double quotes, TOML takes the \f of \frac for a form feed, and so on.
void refuse_lost_backslash(std::string_view source) {
    if (source.find('\\') != std::string_view::npos &&
        source.find_first_of("\b\f") == std::string_view::npos)
        return;
    constexpr std::string_view controls = "\b\f\r\t\n";
    constexpr std::string_view letters = "bfrtn";
    static const Names known = Parser::command_names();
    for (std::size_t at = source.find_first_of(controls); at != std::string_view::npos;
         at = source.find_first_of(controls, at + 1)) {
        std::string name(1, letters[controls.find(source[at])]);
        for (std::size_t next = at + 1; next < source.size() && is_letter(source[next]); ++next)
            name += source[next];
        // A line of a long formula may well begin with e, i or u.
        const bool could_be_meant =
            source[at] == '\n' && name.size() == 2 && source.ends_with('\n');
        if (!could_be_meant && std::ranges::count(known, name) > 0)
            fail("\\" + name +
                 " has lost its backslash; in the file, put text that has TeX in 'single quotes'");
    }
}

}  // namespace

Formula parse(std::string_view source) {
    if (source.size() > limits::formula_bytes)
        fail("the limit is " + grouped(limits::formula_bytes) + " characters", Cause::OverLimit);
    refuse_lost_backslash(source);
    return Parser(source).whole();
}

}  // namespace throng::tex
