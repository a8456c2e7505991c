#include "experiment/toml_syntax.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cctype>

namespace throng {
namespace {

/// Where the string that opens at `start` ends. One that never does is left to the parser.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool multiline = text.substr(start, 3) == std::string(3, quote);
    const std::string_view closer = text.substr(start, multiline ? 3 : 1);
    std::size_t at = start + closer.size();
    while (at < text.size() && !text.substr(at).starts_with(closer)) {
        if (text[at] == '\n' && !multiline) return at;
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    }
    at += closer.size();
    while (multiline && at < text.size() && text[at] == quote) ++at;
    return at;
}

/// toml++ recurses for every bracket and for every dot in a key, and can run out of stack.
void check_nesting(std::string_view text, const std::string& source) {
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            at = end_of_string(text, at);
            continue;
        }
        if (letter == '#') {
            at = text.find('\n', at);
            continue;
        }
        if (letter == '[' || letter == '{') ++brackets;
        if (letter == ']' || letter == '}') brackets = std::max(0, brackets - 1);
        if (letter == '.') ++dots;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (brackets + dots > limits::nesting) {
            const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
            throw InputError(source + ':' + std::to_string(line) +
                             ": nesting is over the limit of " + std::to_string(limits::nesting) +
                             " deep");
        }
        ++at;
    }
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
    return std::ranges::any_of(
        pieces, [&](std::string_view piece) { return text.find(piece) != std::string_view::npos; });
}

std::string advice_for(std::string_view line) {
    if (has_any(line, {"“", "”", "„", "‘", "’"}))
        return "; this line has curly quotes: use straight ones (\")";
    if (has_any(line, {"\u00A0", "\u202F"}))
        return "; this line has a non-breaking space: use a plain one";
    if (has_any(line, {"−", "–"}))
        return "; this line has a typographic dash: use a plain minus (-)";

    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) return {};
    const std::string_view value =
        trimmed(line.substr(equals + 1, line.find('#', equals) - equals - 1));
    if (value.empty()) return "; the value is missing";
    const std::string word = canonical(value);
    if (word == value && (word == "true" || word == "false")) return {};
    if (word == "true" || word == "false") return "; write " + word + " in lower case";
    if (std::isalpha(static_cast<unsigned char>(value[0])) != 0) {
        return "; text needs quotes, as in " + in_quotes(value);
    }
    if (parse_number(value) && (value.starts_with('.') || value.ends_with('.'))) {
        return "; a decimal point needs a digit on each side, as in 0.5";
    }
    return value.starts_with('[') || value.starts_with('"') ? "" : comma_advice(value);
}

/// Counting from 1.
std::string_view line_of(std::string_view text, std::size_t number) {
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return text.substr(0, text.find('\n'));
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& source) {
    check_nesting(text, source);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t number = error.source().begin.line;
        const std::string_view line = trimmed(line_of(text, number));
        const std::string advice = advice_for(line);
        throw InputError(source + ':' + std::to_string(number) + ": " +
                         (line.empty() ? "" : excerpt(line) + ": ") + "not valid TOML" +
                         (advice.empty() ? " (" + std::string(error.description()) + ')' : advice));
    }
}

}  // namespace throng
