#include "model/setting.hpp"

#include "base/input_error.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <array>
#include <cmath>

namespace throng {
namespace {

std::optional<double> parse_any(const Setting& setting, std::string_view text) {
    if (setting.kind == Kind::Choice) return find_name(text, keys_of(setting.options));
    if (setting.kind == Kind::Switch) {
        constexpr std::array<std::string_view, 6> words{"false", "true", "off", "on", "no", "yes"};
        if (const auto word = find_name(text, words)) return *word % 2;
    }
    return parse_number(text);
}

}  // namespace

Values initial_values(std::span<const Setting> settings) {
    Values values;
    for (const Setting& setting : settings) values.push_back(setting.initial);
    return values;
}

bool allows(const Setting& setting, double value) {
    return setting.limits.contains(value) &&
           (setting.kind == Kind::Real || value == std::floor(value));
}

std::string allowed_values(const Setting& setting) {
    if (setting.kind == Kind::Switch) return "true or false";
    if (setting.kind == Kind::Choice) return either(keys_of(setting.options));
    return (setting.kind == Kind::Whole ? "a whole number " : "a number ") +
           in_words(setting.limits);
}

std::string spell(const Setting& setting, double value) {
    if (setting.kind == Kind::Switch) return value != 0 ? "true" : "false";
    if (setting.kind == Kind::Choice) {
        return setting.options.at(static_cast<std::size_t>(value)).key;
    }
    return exact(value);
}

std::string readable(const Setting& setting, double value) {
    if (setting.kind == Kind::Choice) return setting.options[static_cast<std::size_t>(value)].label;
    if (setting.kind == Kind::Switch) return value != 0 ? "on" : "off";
    return rounded(value, 4);
}

std::optional<double> parse_value(const Setting& setting, std::string_view text) {
    const auto value = parse_any(setting, text);
    if (!value || !allows(setting, *value)) return std::nullopt;
    return *value + 0.0;  // -0 becomes 0, as it would in a file.
}

std::string refusal(const Setting& setting, std::string_view text) {
    return "must be " + allowed_values(setting) + comma_advice(text);
}

void require_allowed(const Setting& setting, double value) {
    if (allows(setting, value)) return;
    throw InputError(Cause::BadValue,
                     setting.key + " = " + exact(value) + ": " + refusal(setting, {}),
                     {.key = setting.key});
}

}  // namespace throng
