#include "text/encoding.hpp"

#include "base/input_error.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

namespace throng {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Without a mark, UTF-16 shows in the zero byte beside an opening ASCII letter.
std::optional<std::endian> utf16_order(std::string_view bytes) {
    if (bytes.size() < 2) return std::nullopt;
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0))
        return std::endian::little;
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return std::endian::big;
    return std::nullopt;
}

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned trailing = 1U + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    while (trailing-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * trailing)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, std::endian order, const std::string& source) {
    if (bytes.size() % 2 != 0) {
        throw InputError(source + ": the file is not text, or is UTF-16 that has been cut short");
    }
    const std::size_t high = order == std::endian::big ? 0 : 1;
    const auto unit_at = [&](std::size_t at) {
        return std::uint32_t{static_cast<unsigned char>(bytes[at + high])} << 8U |
               static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t code = unit_at(at);
        if (code >> 10U == 0x36 && at + 2 < bytes.size() && unit_at(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit_at(at) & 0x3FFU));
        }
        append_utf8(text, code);
    }
    return text;
}

constexpr auto needs_care = [](char letter) {
    return letter == 0 || letter == '\r' || static_cast<unsigned char>(letter) >= 0x80;
};

/// The length of the character that starts `text`, or 0 if it is not well-formed UTF-8.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead == 0 ? 0 : 1;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte >> 6U != 2) return 0;
        code = code << 6U | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >> 11U == 0x1B;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& source) {
    std::string converted;
    if (const auto order = utf16_order(bytes)) {
        converted = from_utf16(bytes, *order, source);
        bytes = converted;
    }
    while (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());

    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const auto plain = std::ranges::find_if(bytes, needs_care) - bytes.begin();
        const std::size_t length = plain > 0 ? plain : character_length(bytes);
        if (length == 0) {
            throw InputError(source + ':' + std::to_string(std::ranges::count(text, '\n') + 1) +
                             ": this is not UTF-8 or UTF-16 text; if it came from an editor, save "
                             "it again with the encoding set to UTF-8");
        }
        if (bytes[0] != '\r') {
            text += bytes.substr(0, length);
        } else if (!bytes.starts_with("\r\n")) {
            text += '\n';
        }
        bytes.remove_prefix(length);
    }
    return text;
}

bool is_utf8(std::string_view text) {
    while (!text.empty() && character_length(text) > 0) text.remove_prefix(character_length(text));
    return text.empty();
}

}  // namespace throng
