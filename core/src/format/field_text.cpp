#include "format/field_text.hpp"

#include "base/overloaded.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng {
namespace {

bool is_written(const FieldSpec& field, const FieldValue& value) {
    return field.required || !std::holds_alternative<std::monostate>(value);
}

enum class LineBreaks : std::uint8_t { Escaped, Kept };

/// For the inside of a string in double quotes.
std::string escaped(std::string_view text, LineBreaks line_breaks) {
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') {
            (result += '\\') += letter;
        } else if (letter == '\n') {
            result += line_breaks == LineBreaks::Kept ? "\n" : "\\n";
        } else if (byte < ' ' || byte == 0x7F) {
            result += "\\u" + hexadecimal(byte).substr(12);
        } else {
            result += letter;
        }
    }
    return result;
}

}  // namespace

std::string as_string(std::string_view text) {
    return '"' + escaped(text, LineBreaks::Escaped) + '"';
}

std::string as_value(const Setting& setting, double value) {
    return setting.kind == Kind::Choice ? as_string(spell(setting, value)) : spell(setting, value);
}

std::string in_lines(std::string_view text) {
    // Between single quotes, TeX keeps the backslashes that it was typed with.
    const auto is_control = [](unsigned char byte) {
        return (byte < ' ' && byte != '\n') || byte == 0x7f;
    };
    const bool is_literal = text.find('\\') != std::string_view::npos &&
                            text.find("''") == std::string_view::npos && !text.ends_with('\'') &&
                            std::ranges::none_of(text, is_control);
    const std::string quotes(3, is_literal ? '\'' : '"');
    return quotes + '\n' + (is_literal ? std::string(text) : escaped(text, LineBreaks::Kept)) +
           quotes;
}

std::string prose(const std::string& key, std::string_view text) {
    return text.empty() ? "" : key + " = " + in_lines(text) + '\n';
}

std::string as_point(Vec2 point) {
    return '[' + exact(point.x) + ", " + exact(point.y) + ']';
}

std::string FieldWriter::leaf(const FieldSpec& field, const FieldValue& value) const {
    return std::visit(
        Overloaded{[&](double number) -> std::string {
                       if (field.kind == FieldKind::Switch) return number != 0 ? "true" : "false";
                       const bool named = field.kind == FieldKind::Target &&
                                          number < static_cast<double>(names_.size()) &&
                                          !names_[static_cast<std::size_t>(number)].empty();
                       return named ? as_string(names_[static_cast<std::size_t>(number)])
                                    : exact(number);
                   },
                   [](Vec2 point) { return as_point(point); },
                   [](AtPointer /*pointer*/) { return as_string(pointer_word); },
                   [](const std::string& text) { return as_string(text); },
                   [](const Polyline& path) {
                       std::string text;
                       for (const Vec2 point : path) append_item(text, as_point(point));
                       return '[' + text + ']';
                   },
                   [](const auto& /*nothing*/) { return std::string("false"); }},
        value);
}

std::string FieldWriter::assignment(const FieldSpec& field, const FieldValue& value) const {
    std::string text = field.key + " = ";
    const auto* const parts = std::get_if<Parts>(&value);
    if (parts == nullptr) return text + leaf(field, value);
    text += '[';
    for (const Part& part : *parts) {
        const PartKind& kind = field.part_kinds[part.kind];
        text += "\n  { kind = " + as_string(kind.key);
        for (std::size_t index = 0; index < part.fields.size(); ++index) {
            const FieldSpec& inner = kind.fields[index];
            if (is_written(inner, part.fields[index]))
                text += ", " + inner.key + " = " + leaf(inner, part.fields[index]);
        }
        text += " },";
    }
    return text + (parts->empty() ? "]" : "\n]");
}

std::string FieldWriter::assignments(std::span<const FieldSpec> fields,
                                     std::span<const FieldValue> values,
                                     std::string_view separator) const {
    std::string text;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (is_written(fields[index], values[index]))
            append_item(text, assignment(fields[index], values[index]), separator);
    }
    return text;
}

}  // namespace throng
