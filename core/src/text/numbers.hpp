#pragma once

#include "base/range.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers as text, the same in every locale.

namespace throng {

/// The fewest digits that read back as exactly this number.
std::string exact(double number);

/// About `digits` significant figures, for people to read.
std::string rounded(double number, int digits = 3);
/// The number that `rounded` shows: to so many figures, but no coarser than a whole number.
double as_rounded(double number, int digits);
/// To so many significant figures, so that 1,234 to two is 1,200.
double to_figures(double number, int digits);

/// With this many decimal places, unless it is huge.
std::string fixed(double number, int places);

/// With commas between thousands, for people to read.
std::string grouped(std::int64_t number);

/// As "from 0 to 1,000".
std::string in_words(Range limits);

/// As "about 3 min left", if the work goes on as it has; empty while it is too soon to say.
std::string time_left(double seconds_so_far, double share_done);
/// Sixteen hexadecimal digits.
std::string hexadecimal(std::uint64_t bits);

/// These take the whole text, but for spaces round it, or nothing. "nan" and "inf" are numbers
/// here.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_whole_number(std::string_view text);
std::optional<std::uint64_t> parse_hexadecimal(std::string_view text);

/// Advice, starting "; ", if the text has a comma between digits; otherwise empty.
std::string comma_advice(std::string_view text);

}  // namespace throng
