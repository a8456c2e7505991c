#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Matching the names that people type with the names that Throng knows.

namespace throng {

using Names = std::vector<std::string_view>;

// Of a byte of UTF-8, whatever the locale.
constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}
constexpr bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}
constexpr bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

std::string_view trimmed(std::string_view text);
/// The pieces between the delimiters, empty ones too.
Names split(std::string_view text, char delimiter);

/// Only the letters of ASCII are changed.
std::string lower_case(std::string_view text);
std::string capitalised(std::string text);
/// Sorts "s9" before "s10", and without regard to case.
std::string natural_key(std::string_view name);

/// Lower case, `_` for `-` and space, and British spelling.
std::string canonical(std::string_view name);

/// Which of `known` is `name`, however it is spelt.
std::optional<std::size_t> find_name(std::string_view name,
                                     std::span<const std::string_view> known);

/// What to say to someone who typed an unknown name: the nearest known one, and all of
/// them if it is not near. Starts "; ".
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

bool is_near_miss(std::string_view name, std::string_view known);

/// With the separator first, unless the list is empty.
void append_item(std::string& list, std::string_view item, std::string_view separator = ", ");
/// "a, b or c"
std::string either(std::span<const std::string_view> names);

/// The user's text as it can safely appear in a message: on one line, and cut short if long.
std::string excerpt(std::string_view text);
std::string in_quotes(std::string_view text);

/// The `key` of each declaration, which must outlive them.
template <class Declarations>
Names keys_of(const Declarations& declarations) {
    Names keys;
    for (const auto& declaration : declarations) keys.push_back(declaration.key);
    return keys;
}

template <class Declarations>
Names keys_of(const Declarations&& declarations) = delete;

/// The place of the declaration with this key, which the program knows to be there.
template <class Declarations>
std::size_t index_of(std::string_view key, const Declarations& declarations) {
    for (std::size_t index = 0; index < declarations.size(); ++index) {
        if (declarations[index].key == key) return index;
    }
    throw std::logic_error("nothing is declared as " + std::string(key));
}

}  // namespace throng
