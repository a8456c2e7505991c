#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Rules as they are written. Every view is of the text that was parsed.

namespace throng::rules {

struct Expression {
    enum class Kind : std::uint8_t {
        Number,
        Name,
        /// `other.word`
        OfOther,
        /// `parts[0].word`
        Component,
        Call,
        /// With one part or two.
        Operator,
        Vector,
        If,
        Where,
    };

    Kind kind = Kind::Number;
    /// All of it.
    std::string_view text;
    /// The name or the operator.
    std::string_view word;
    double number = 0;
    std::vector<Expression> parts;
    int depth = 1;
};

struct Statement {
    enum class Kind : std::uint8_t {
        Slider,
        State,
        Next,
        Rate,
        Noise,
        Measure,
        Theory,
        Colour,
        Heading,
        Definition
    };
    static constexpr std::array<std::string_view, 9> keywords{
        "slider", "state", "next", "rate", "noise", "measure", "theory", "colour", "heading"};

    Kind kind = Kind::Definition;
    std::string_view text;
    /// For `colour` and `heading`, that word.
    std::string_view name;
    /// One; and a slider has its two ends as well.
    std::vector<Expression> values;
    std::string_view help;

    bool draws() const { return kind == Kind::Colour || kind == Kind::Heading; }
    bool changes_state() const {
        return kind == Kind::Next || kind == Kind::Rate || kind == Kind::Noise;
    }
};

/// Of any kind but a definition.
inline std::string keyword_of(Statement::Kind kind) {
    return std::string(Statement::keywords.at(static_cast<std::size_t>(kind)));
}

/// As "next velocity".
inline std::string label_of(const Statement& statement) {
    std::string name(statement.name);
    if (statement.kind == Statement::Kind::Definition) return name;
    return keyword_of(statement.kind) + (statement.draws() ? "" : ' ' + name);
}

/// Throws Mistake.
std::vector<Statement> parse(std::string_view text);

/// Whether the word joins expressions, as `if` and `and` do.
bool is_connective(std::string_view word);

}  // namespace throng::rules
