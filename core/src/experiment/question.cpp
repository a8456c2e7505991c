#include "experiment/question.hpp"

#include "base/input_error.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

bool drop_ending(std::string_view& text, std::string_view ending) {
    const bool has_it = !ending.empty() && lower_case(text).ends_with(lower_case(ending));
    if (has_it) text = trimmed(text.substr(0, text.size() - ending.size()));
    return has_it;
}

/// Such as "k_c =" or "about". One that has a number of its own is left, and so is refused.
std::string_view without_opening(std::string_view text) {
    for (const std::string_view sign : {"=", "≈", "~", "about"}) {
        const std::size_t at = text.find(sign);
        if (at == std::string_view::npos) continue;
        const std::string_view name = text.substr(0, at);
        const bool has_number = std::ranges::any_of(split(name, ' '), [](std::string_view word) {
            return word.find_first_of("0123456789.+-") == 0;
        });
        if (has_number || name.find_first_of("!<>") != std::string_view::npos) break;
        text = trimmed(text.substr(at + sign.size()));
    }
    return text;
}

/// With commas between its thousands, or one for its point.
std::optional<double> plain_number(std::string_view typed) {
    std::string text(trimmed(typed));
    if (text.starts_with("−")) text.replace(0, std::string_view("−").size(), "-");
    const std::size_t point = text.find('.');
    const Names groups = split(std::string_view(text).substr(0, point), ',');
    const double first = std::abs(parse_number(groups.front()).value_or(0));
    const bool could_be_grouped = first >= 1 && first < 1000 &&
                                  std::all_of(
                                      groups.begin() + 1, groups.end(),
                                      [](std::string_view group) { return group.size() == 3; });
    if (groups.size() == 2 && point == std::string::npos) {
        if (could_be_grouped) return std::nullopt;
        std::ranges::replace(text, ',', '.');
    } else if (could_be_grouped && text.find(',', point) == std::string::npos) {
        std::erase(text, ',');
    }
    const std::optional<double> number = parse_number(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

Tolerance parse_tolerance(std::string_view text) {
    text = trimmed(text);
    const bool is_percentage = drop_ending(text, "%");
    const std::optional<double> size = parse_number(text);
    if (!size || !std::isfinite(*size) || *size < 0)
        throw InputError(Cause::BadValue, "must be a number from 0 up, or a share such as \"5%\"" +
                                              comma_advice(text));
    return {*size, is_percentage};
}

std::string spell(Tolerance tolerance) {
    return exact(tolerance.size) + (tolerance.is_percentage ? "%" : "");
}

std::optional<double> number_in(std::string_view answer, std::string_view unit) {
    const std::string lowered = lower_case(answer);
    answer = without_opening(trimmed(lowered));
    drop_ending(answer, ".");
    // The 1 of 1/s could be the number's last digit.
    const std::string ending =
        !unit.empty() && is_digit(unit[0]) ? ' ' + std::string(unit) : std::string(unit);
    const bool has_unit = drop_ending(answer, ending) ||
                          (unit.starts_with("1/") && drop_ending(answer, unit.substr(1)));
    const bool is_percentage = !has_unit && drop_ending(answer, "%");
    const Names parts = split(answer, '/');
    const std::optional<double> above = plain_number(parts.front());
    const std::optional<double> below = parts.size() == 1 ? 1 : plain_number(parts.back());
    if (parts.size() > 2 || !above || !below || *below == 0) return std::nullopt;
    return *above / *below / (is_percentage ? 100 : 1);
}

}  // namespace throng
