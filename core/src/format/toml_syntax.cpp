#include "format/toml_syntax.hpp"

#include "base/input_error.hpp"
#include "format/toml_limits.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cctype>

namespace throng {
namespace {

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
    check_toml_limits(text, source);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t number = error.source().begin.line;
        const std::string_view line = trimmed(line_of(text, number));
        const std::string advice =
            has_any(error.description(), {"escape sequence", "unicode scalar"})
                ? "; text that has a backslash, as TeX does, goes in 'single quotes', or three of "
                  "them for several lines"
                : advice_for(line);
        throw InputError(
            Cause::Malformed,
            (line.empty() ? "" : excerpt(line) + ": ") + "not valid TOML" +
                (advice.empty() ? " (" + std::string(error.description()) + ')' : advice),
            {source, number});
    }
}

}  // namespace throng
