#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Mathematics as a tree, in the terms of The TeXbook's chapter 17.

namespace throng::tex {

/// Decides the space on each side of an atom.
enum class Class : std::uint8_t { Ordinary, Operator, Binary, Relation, Open, Close, Punctuation };
enum class Face : std::uint8_t { Upright, Italic, Bold, BoldItalic };
/// From the largest.
enum class Style : std::uint8_t { Display, Text, Script, ScriptScript };

struct Atom;
using Formula = std::vector<Atom>;

struct Symbol {
    std::string text;
    Face face = Face::Upright;
};

/// A sum's or an integral's sign, or a bracket of a chosen size.
struct LargeSymbol {
    std::string text;
    /// In ems. Without one, it is larger in display style than in text.
    std::optional<double> height;
};

struct Space {
    double ems = 0;
};

struct Group {
    Formula body;
    std::optional<Style> style;
};

struct Fraction {
    Formula numerator;
    Formula denominator;
    bool has_rule = true;
};

struct Radical {
    Formula radicand;
    Formula index;
};

struct Accented {
    enum class Accent : std::uint8_t {
        Hat,
        Tilde,
        Bar,
        Arrow,
        Dot,
        TwoDots,
        Underline,
        Frame,
        Slash
    };

    Accent accent = Accent::Hat;
    Formula base;
};

/// Between brackets that grow to hold it. Either may be empty.
struct Fenced {
    std::string open;
    Formula body;
    std::string close;
};

struct Table {
    enum class Columns : std::uint8_t {
        Centred,
        FlushLeft,
        /// Right and left by turns, with no gap, as equations are lined up on their signs.
        Paired,
    };

    Columns columns = Columns::Centred;
    std::vector<std::vector<Formula>> rows;
};

struct Atom {
    /// Whether its scripts go above and below it.
    enum class Limits : std::uint8_t { Never, InDisplay, Always };

    std::variant<Symbol, LargeSymbol, Space, Group, Fraction, Radical, Accented, Fenced, Table>
        nucleus;
    Class kind = Class::Ordinary;
    Limits limits = Limits::Never;
    Formula subscript;
    Formula superscript;
};

/// Reads what stands between the dollar signs. Throws InputError, which names the mistake.
Formula parse(std::string_view source);

}  // namespace throng::tex
