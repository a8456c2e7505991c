#include "text/spelling.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t excerpt_length = 60;

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> american_and_british{{
    {"color", "colour"},
    {"neighbor", "neighbour"},
    {"behavior", "behaviour"},
    {"center", "centre"},
    {"normaliz", "normalis"},
    {"polariz", "polaris"},
    {"synchroniz", "synchronis"},
}};

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

/// A name that is only unfinished, as "cohesion" is, counts as one letter out.
std::size_t unlikeness(std::string_view typed, std::string_view known) {
    const bool unfinished = typed.size() > 2 && known.starts_with(typed);
    return unfinished ? 1 : edit_distance(typed, known);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

Names split(std::string_view text, char delimiter) {
    Names pieces;
    for (std::size_t end = text.find(delimiter); end != std::string_view::npos;
         end = text.find(delimiter)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string natural_key(std::string_view name) {
    constexpr std::size_t longest_number = 20;
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::ranges::find_if_not(name, is_digit) - name.begin();
        if (digits > 0) key.append(longest_number - std::min(digits, longest_number), '0');
        key += name.substr(0, digits + 1);
        name.remove_prefix(std::min(digits + 1, name.size()));
    }
    return lower_case(key);
}

std::string canonical(std::string_view name) {
    std::string result = lower_case(trimmed(name));
    std::ranges::replace_if(
        result, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    for (const auto& [american, british] : american_and_british) {
        const std::size_t at = result.find(american);
        if (at != std::string::npos) result.replace(at, american.size(), british);
    }
    return result;
}

std::optional<std::size_t> find_name(std::string_view name,
                                     std::span<const std::string_view> known) {
    auto found = std::ranges::find(known, name);
    if (found == known.end()) found = std::ranges::find(known, canonical(name), canonical);
    if (found == known.end()) return std::nullopt;
    return found - known.begin();
}

bool is_near_miss(std::string_view name, std::string_view known) {
    const std::string typed = canonical(name.substr(0, excerpt_length));
    return unlikeness(typed, canonical(known)) <= std::max<std::size_t>(2, typed.size() / 3);
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    if (known.empty()) return "; there are none";
    const std::string typed = canonical(name.substr(0, excerpt_length));
    const auto distance = [&](std::string_view other) {
        return unlikeness(typed, canonical(other));
    };
    const std::string_view nearest = std::ranges::min(known, {}, distance);
    if (is_near_miss(name, nearest)) return "; did you mean " + in_quotes(nearest) + "?";
    if (known.size() == 1) return "; the only one is " + in_quotes(nearest);
    return "; the nearest is " + in_quotes(nearest) + ", and the choice is " + either(known);
}

void append_item(std::string& list, std::string_view item, std::string_view separator) {
    if (!list.empty()) list += separator;
    list += item;
}

std::string either(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (at > 0) list += at + 1 == names.size() ? " or " : ", ";
        list += names[at];
    }
    return list;
}

std::string excerpt(std::string_view text) {
    std::size_t end = std::min(text.size(), excerpt_length);
    while (end > 0 && end < text.size() && continues_character(text[end])) --end;
    std::string result(text.substr(0, end));
    std::ranges::replace_if(result, [](unsigned char byte) { return byte < ' '; }, ' ');
    return end < text.size() ? result + "..." : result;
}

std::string in_quotes(std::string_view text) {
    return '"' + excerpt(text) + '"';
}

}  // namespace throng
