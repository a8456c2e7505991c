#include "text/numbers.hpp"

#include "text/spelling.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <memory>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace throng {
namespace {

/// Every whole number up to this is exact in a double.
constexpr double exact_wholes = 0x1p53;

template <class... Arguments>
std::string written(Arguments... arguments) {
    std::array<char, 64> buffer{};
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

// Emscripten's C++ library reads only whole numbers.
#ifdef __EMSCRIPTEN__
using fast_float::from_chars;
#else
using std::from_chars;
#endif

template <class Number, class... Format>
std::optional<Number> parsed(std::string_view text, Format... format) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = from_chars(std::to_address(text.begin()), end, number, format...);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

}  // namespace

std::string exact(double number) {
    const double size = std::abs(number);
    // 1000000 and 0.0001 are easier to read than their shorter forms, 1e+06 and 1e-04.
    const bool plain = size >= 1e-4 && size < exact_wholes;
    return plain ? written(number, std::chars_format::fixed) : written(number);
}

std::string rounded(double number, int digits) {
    const double size = std::abs(number);
    if (size >= std::pow(10, digits) - 0.5 && size < exact_wholes)
        return grouped(std::llround(number));
    return written(number, std::chars_format::general, digits);
}

double as_rounded(double number, int digits) {
    return std::abs(number) < std::pow(10, digits) ? to_figures(number, digits)
                                                   : std::round(number);
}

double to_figures(double number, int digits) {
    return parse_number(written(number, std::chars_format::general, digits)).value_or(number);
}

std::string fixed(double number, int places) {
    return std::abs(number) < exact_wholes ? written(number, std::chars_format::fixed, places)
                                           : rounded(number);
}

std::string grouped(std::int64_t number) {
    const std::string digits = std::to_string(number);
    std::string text;
    for (std::size_t place = 0; place < digits.size(); ++place) {
        if (place > (number < 0 ? 1U : 0U) && (digits.size() - place) % 3 == 0) text += ',';
        text += digits[place];
    }
    return text;
}

std::string in_words(Range limits) {
    const auto spell = [](double limit) {
        const bool is_whole = limit == std::floor(limit) && std::abs(limit) < exact_wholes;
        return is_whole ? grouped(std::llround(limit)) : exact(limit);
    };
    return "from " + spell(limits.low) + " to " + spell(limits.high);
}

std::string time_left(double seconds_so_far, double share_done) {
    if (seconds_so_far < 1 || share_done <= 0) return {};
    const double seconds = std::ceil(seconds_so_far * (1 - share_done) / share_done);
    if (seconds < 100) return "about " + rounded(seconds) + " s left";
    return "about " +
           (seconds < 6000 ? rounded(std::round(seconds / 60)) + " min"
                           : rounded(seconds / 3600, 2) + " h") +
           " left";
}

std::string hexadecimal(std::uint64_t bits) {
    const std::string digits = written(bits, 16);
    return std::string(16 - digits.size(), '0') + digits;
}

std::optional<double> parse_number(std::string_view text) {
    return parsed<double>(text);
}

std::optional<std::int64_t> parse_whole_number(std::string_view text) {
    if (const auto whole = parsed<std::int64_t>(text)) return whole;
    const auto number = parse_number(text);
    if (!number || *number != std::floor(*number) || std::abs(*number) >= exact_wholes) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*number);
}

std::optional<std::uint64_t> parse_hexadecimal(std::string_view text) {
    return parsed<std::uint64_t>(text, 16);
}

std::string comma_advice(std::string_view text) {
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        if (text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1])) {
            return "; write it with no decimal comma and no commas between thousands, as in 1.5 or "
                   "1000";
        }
    }
    return {};
}

}  // namespace throng
