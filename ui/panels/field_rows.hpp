#pragma once

#include "model/agents.hpp"

#include <string>

namespace throng::ui {

/// Another agent, as a drop-down list offers it.
struct NamedAgent {
    AgentId id = 0;
    std::string name;

    friend bool operator==(const NamedAgent&, const NamedAgent&) = default;
};

/// A list of fields as settings, so that the ordinary editors can show them: a point is two
/// numbers, a direction is an angle, a target is a choice, and each part is a group.
class FieldRows {
public:
    using Fields = std::vector<FieldValue>;

    /// One field with a new value.
    struct Edit {
        std::size_t field = 0;
        FieldValue value;
    };

    /// `own_group` heads the plain fields, if parts come before them.
    FieldRows(std::span<const FieldSpec> declared, const Fields& values,
              std::vector<NamedAgent> others, Rect stage, const std::string& own_group = {});

    /// Equal for two lists of values if the same rows can show both.
    static std::vector<std::size_t> shape_of(std::span<const FieldSpec> declared,
                                             const Fields& values);

    std::span<const Setting> settings() const { return settings_; }
    /// The rows that belong to parts come first, and are this many.
    int part_rows() const { return part_rows_; }
    Values values_of(const Fields& values) const;

    /// What it means to give a row this value. Nothing if it only chooses which point is shown.
    std::optional<Edit> change(SettingId row, double value, const Fields& now);
    Edit without_part(SettingId row, const Fields& now) const;

private:
    enum class Facet : std::uint8_t { X, Y, Angle, Number, Target, PointCount, WhichPoint };

    struct Row {
        std::size_t field = 0;
        /// Which part, and which of its fields.
        std::optional<std::pair<std::size_t, std::size_t>> within;
        Facet facet = Facet::Number;
        /// For a path's rows: the row that says which point they show.
        SettingId chooser = 0;
        /// For that row itself.
        std::size_t point = 0;
    };

    void add_rows(Row row, const FieldSpec& field, const FieldValue& value,
                  const std::string& group);
    Setting choice_of_target(const FieldSpec& field);
    double value_of(const Row& row, const FieldValue& value) const;
    void set(const Row& row, double number, FieldValue& value, Vec2 position) const;

    std::vector<NamedAgent> others_;
    Rect stage_;
    std::vector<Row> rows_;
    std::vector<Setting> settings_;
    int part_rows_ = 0;
};

}  // namespace throng::ui
