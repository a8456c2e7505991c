#pragma once

#include "model/agents.hpp"
#include "model/setting.hpp"

#include <string>

// Values as a file spells them.

namespace throng {

std::string as_string(std::string_view text);
std::string as_point(Vec2 point);
std::string as_value(const Setting& setting, double value);
/// A string that keeps its lines.
std::string in_lines(std::string_view text);
/// A key with such a string, or nothing if there is no text.
std::string prose(const std::string& key, std::string_view text);

/// Writes fields, and calls agents by name where they have one.
class FieldWriter {
public:
    /// `names` are by id, and may be empty or too few.
    explicit FieldWriter(std::vector<std::string> names = {}) : names_(std::move(names)) {}

    /// "key = value"
    std::string assignment(const FieldSpec& field, const FieldValue& value) const;
    /// Of the fields that are given or required.
    std::string assignments(std::span<const FieldSpec> fields, std::span<const FieldValue> values,
                            std::string_view separator) const;

private:
    std::string leaf(const FieldSpec& field, const FieldValue& value) const;

    std::vector<std::string> names_;
};

}  // namespace throng
