#include "base/limits.hpp"
#include "rules/mistake.hpp"
#include "rules/syntax.hpp"
#include "rules/token_stream.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng::rules {
namespace {

Mistake too_deep(std::string_view at) {
    return {at,
            "this is too long or too deeply nested: the limit is " +
                std::to_string(limits::expression_depth) +
                " brackets and operators, in a row or one inside another; give some parts names of "
                "their own",
            Cause::OverLimit};
}

/// From the loosest binding to the tightest.
class ExpressionParser {
public:
    explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

    Expression expression() {
        return chain({"where"}, &ExpressionParser::disjunction, Kind::Where);
    }

private:
    using Kind = Expression::Kind;
    using Rule = Expression (ExpressionParser::*)();

    Expression disjunction() { return chain({"or"}, &ExpressionParser::conjunction); }
    Expression conjunction() { return chain({"and"}, &ExpressionParser::negation); }

    Expression negation() {
        const auto word = tokens_.take_any({"not"});
        return word ? joined(Kind::Operator, *word, *word, inner(&ExpressionParser::negation))
                    : comparison();
    }

    Expression comparison() {
        const auto take_relation = [this] {
            return tokens_.take_any({"==", "!=", "<", "<=", ">", ">="});
        };
        Expression left = terms();
        const auto relation = take_relation();
        if (!relation) return left;
        const std::string_view first = left.text;
        Expression whole = joined(Kind::Operator, first, *relation, std::move(left), terms());
        if (const auto second = take_relation())
            throw Mistake(*second, "comparisons cannot be chained; write a < b and b < c");
        return whole;
    }

    Expression terms() { return chain({"+", "-"}, &ExpressionParser::factors); }
    Expression factors() { return chain({"*", "/"}, &ExpressionParser::signed_power); }

    Expression signed_power() {
        if (const auto sign = tokens_.take_any({"-", "+"}))
            return joined(Kind::Operator, *sign, *sign, inner(&ExpressionParser::signed_power));
        Expression base = components();
        const auto caret = tokens_.take_any({"^"});
        if (!caret) return base;
        const std::string_view first = base.text;
        return joined(Kind::Operator, first, *caret, std::move(base),
                      inner(&ExpressionParser::signed_power));
    }

    Expression components() {
        Expression whole = primary();
        while (tokens_.take_any({"."})) {
            if (tokens_.peek().kind != Token::Kind::Name)
                tokens_.fail("a name after the dot, as in position.x");
            const std::string_view first = whole.text;
            const std::string_view word = tokens_.take();
            whole = whole.kind == Kind::Name && whole.word == "other"
                        ? joined(Kind::OfOther, first, word)
                        : joined(Kind::Component, first, word, std::move(whole));
        }
        return whole;
    }

    Expression primary() {
        const Token token = tokens_.peek();
        if (token.kind == Token::Kind::Number) return literal();
        if (tokens_.take_any({"if"})) return choice(token.text);
        if (tokens_.take_any({"["})) return listed(Kind::Vector, token.text, "]");
        if (tokens_.take_any({"("})) {
            Expression inside = inner(&ExpressionParser::expression);
            if (tokens_.peek().text == "," && tokens_.peek(1).kind != Token::Kind::Number)
                throw Mistake(token.text, "a vector is written in square brackets, as in [x, y]");
            tokens_.expect(")", "a \")\"; a vector is written in square brackets, as in [x, y]");
            inside.text = spanning(token.text, tokens_.last());
            return inside;
        }
        if (token.kind != Token::Kind::Name || is_connective(token.text)) tokens_.fail("a value");
        tokens_.take();
        return tokens_.take_any({"("}) ? listed(Kind::Call, token.text, ")")
                                       : joined(Kind::Name, token.text, token.text);
    }

    Expression literal() {
        const std::string_view digits = tokens_.take();
        const auto number = parse_number(digits);
        if (!number || !std::isfinite(*number))
            throw Mistake(digits, "this number is out of range: sizes run from 1e-308 to 1e308",
                          Cause::BadValue);
        return {.text = digits, .number = *number};
    }

    Expression choice(std::string_view word) {
        Expression condition = inner(&ExpressionParser::disjunction);
        tokens_.expect("then", "\"then\", as in if C then A else B");
        Expression yes = inner(&ExpressionParser::expression);
        tokens_.expect("else", "\"else\"; an if needs both its values, as in if C then A else B");
        return joined(Kind::If, word, word, std::move(condition), std::move(yes),
                      inner(&ExpressionParser::expression));
    }

    Expression listed(Kind kind, std::string_view word, std::string_view closing) {
        Expression whole{.kind = kind, .word = word};
        for (bool has_more = tokens_.peek().text != closing; has_more;
             has_more = tokens_.take_any({","}).has_value())
            whole.parts.push_back(inner(&ExpressionParser::expression));
        tokens_.expect(closing, "a comma or " + in_quotes(closing));
        return finished(std::move(whole), word);
    }

    Expression chain(std::initializer_list<std::string_view> operators, Rule operand,
                     Kind kind = Kind::Operator) {
        Expression whole = (this->*operand)();
        while (const auto word = tokens_.take_any(operators)) {
            const std::string_view first = whole.text;
            whole = joined(kind, first, *word, std::move(whole), (this->*operand)());
        }
        return whole;
    }

    Expression inner(Rule rule) {
        if (++nesting_ > limits::expression_depth) throw too_deep(tokens_.peek().text);
        Expression inside = (this->*rule)();
        --nesting_;
        return inside;
    }

    /// It runs from `first` to the last token taken.
    template <class... Parts>
    Expression joined(Kind kind, std::string_view first, std::string_view word, Parts... parts) {
        Expression whole{.kind = kind, .word = word};
        (whole.parts.push_back(std::move(parts)), ...);
        return finished(std::move(whole), first);
    }

    Expression finished(Expression whole, std::string_view first) const {
        whole.text = spanning(first, tokens_.last());
        for (const Expression& part : whole.parts)
            whole.depth = std::max(whole.depth, part.depth + 1);
        if (whole.depth > limits::expression_depth) throw too_deep(whole.word);
        return whole;
    }

    TokenStream& tokens_;
    int nesting_ = 0;
};

[[noreturn]] void refuse_opening(const TokenStream& tokens) {
    const Token first = tokens.peek();
    const Token second = tokens.peek(1);
    if (first.kind != Token::Kind::Name || is_connective(first.text))
        throw Mistake(first.text,
                      "a line cannot begin with " + in_quotes(first.text) +
                          "; to carry on the line above, put brackets round the whole value, and "
                          "to choose, write NAME = if C then A else B");
    if (second.kind == Token::Kind::Name)
        throw Mistake(first.text,
                      "no statement begins with " + in_quotes(first.text) +
                          suggestion(first.text, Statement::keywords),
                      Cause::Unknown);
    if (second.text == "/" && first.text.size() > 1 && first.text.starts_with('d'))
        throw Mistake(first.text, "a derivative is written as rate " +
                                      excerpt(first.text.substr(1)) + " = ...");
    if (second.text == "(")
        throw Mistake(first.text,
                      "a line cannot define or call a function; write NAME = VALUE, or next NAME = "
                      "VALUE for a state");
    if (second.text == "==")
        throw Mistake(second.text, "a name is given its value with a single =");
    throw Mistake(first.text, "this line is not a statement; write NAME = VALUE, or begin with " +
                                  either(Statement::keywords));
}

void read_head(TokenStream& tokens, Statement& statement) {
    using Kind = Statement::Kind;
    const Token first = tokens.peek();
    if (first.kind == Token::Kind::Name && tokens.peek(1).text == "=") {
        statement.name = tokens.take();
        tokens.take();
        return;
    }
    const auto keyword = find_name(first.text, Statement::keywords);
    if (!keyword) refuse_opening(tokens);
    statement.kind = static_cast<Kind>(*keyword);
    statement.name = tokens.take();
    if (statement.draws()) return;

    const std::string form = keyword_of(statement.kind) + " NAME = VALUE";
    if (tokens.peek().kind != Token::Kind::Name)
        throw Mistake(first.text, "a name must come next: " + form);
    statement.name = tokens.take();
    if (tokens.peek().text == ".")
        throw Mistake(statement.name,
                      "a vector is given whole, as in " + excerpt(statement.name) + " = [a, b]");
    if (!tokens.take_any({"="}))
        throw Mistake(statement.name,
                      "a single = must follow the name, which is one word: " + form);
}

Statement read_statement(TokenStream& tokens) {
    const std::string_view first = tokens.peek().text;
    Statement statement;
    read_head(tokens, statement);
    statement.values.push_back(ExpressionParser(tokens).expression());
    if (statement.kind == Statement::Kind::Slider) {
        for (const std::string_view word : {"from", "to"}) {
            tokens.expect(word, in_quotes(word) + ", as in slider NAME = 5 from 0 to 10");
            statement.values.push_back(ExpressionParser(tokens).expression());
        }
        if (tokens.peek().kind == Token::Kind::Text) {
            const std::string_view quoted = tokens.take();
            statement.help = quoted.substr(1, quoted.size() - 2);
        } else if (tokens.peek().kind == Token::Kind::Name) {
            throw Mistake(
                tokens.peek().text,
                "only a slider's help can follow its range, and that goes in double quotes");
        }
    } else if (tokens.peek().text == "from") {
        throw Mistake(tokens.peek().text,
                      "only a slider has a range; write slider NAME = 5 from 0 to 10");
    }
    statement.text = spanning(first, tokens.last());
    if (tokens.peek().kind != Token::Kind::LineEnd) tokens.fail("the end of the line");
    return statement;
}

}  // namespace

std::vector<Statement> parse(std::string_view text) {
    if (text.size() > limits::rules_bytes)
        throw Mistake(
            text.substr(0, 0),
            "the rules are too long: the limit is " + grouped(limits::rules_bytes) + " bytes",
            Cause::OverLimit);
    std::vector<Statement> statements;
    for (TokenStream tokens(text); !tokens.is_finished(); tokens.take()) {
        if (tokens.peek().kind == Token::Kind::LineEnd) continue;
        if (statements.size() == limits::statements)
            throw Mistake(tokens.peek().text,
                          "the limit is " + grouped(limits::statements) + " statements",
                          Cause::OverLimit);
        statements.push_back(read_statement(tokens));
    }
    return statements;
}

}  // namespace throng::rules
