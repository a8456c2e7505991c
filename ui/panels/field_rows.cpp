#include "panels/field_rows.hpp"

#include "common/strings.hpp"
#include "math/trig.hpp"
#include "plot/curves.hpp"

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

/// A target's choices are nobody, then the other agents, and then these.
enum Beyond : std::uint8_t { APoint = 1, ThePointer };

/// A running agent's figures would otherwise be a blur of digits.
double to_hundredths(double value) {
    return std::round(100 * value) / 100 + 0.0;
}

template <class Value, class Within>
Value& leaf_of(Value& value, const Within& within) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no caller passes a temporary.
    return within ? std::get<Parts>(value)[within->first].fields[within->second] : value;
}

/// More points split the longest legs, and so leave the path where it was.
void resize_path(Polyline& path, std::size_t count) {
    path.resize(std::min(path.size(), count));
    while (path.size() < count) {
        auto longest = path.begin();
        for (auto from = path.begin(); from + 1 != path.end(); ++from) {
            if (length(from[1] - from[0]) > length(longest[1] - longest[0])) longest = from;
        }
        path.insert(longest + 1, (longest[0] + longest[1]) / 2);
    }
}

}  // namespace

FieldRows::FieldRows(std::span<const FieldSpec> declared, const Fields& values,
                     std::vector<NamedAgent> others, Rect stage, const std::string& own_group)
    : others_(std::move(others)), stage_(stage) {
    for (std::size_t field = 0; field < declared.size(); ++field) {
        const Parts parts = given<Parts>(values[field]).value_or(Parts());
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const PartKind& kind = declared[field].part_kinds[parts[index].kind];
            const std::string group =
                std::to_string(index + 1) + ". " + translated(kind.label).toStdString();
            for (std::size_t inner = 0; inner < kind.fields.size(); ++inner)
                add_rows({field, {{index, inner}}}, kind.fields[inner], parts[index].fields[inner],
                         group);
        }
    }
    part_rows_ = static_cast<int>(rows_.size());
    const std::string group = rows_.empty() ? "" : own_group;
    for (std::size_t field = 0; field < declared.size(); ++field)
        add_rows({field}, declared[field], values[field], group);

    // Reset goes back to how things were when the rows were made.
    const Values first = values_of(values);
    for (SettingId row = 0; row < settings_.size(); ++row) settings_[row].initial = first[row];
}

std::vector<std::size_t> FieldRows::shape_of(std::span<const FieldSpec> declared,
                                             const Fields& values) {
    std::vector<std::size_t> shape;
    for (const FieldValue& value : values) {
        for (const Part& part : given<Parts>(value).value_or(Parts())) shape.push_back(part.kind);
    }
    for_each_leaf(declared, values, [&](const FieldSpec& field, const FieldValue& value) {
        if (field.kind == FieldKind::Target || field.kind == FieldKind::Point)
            shape.push_back(given<Vec2>(value) ? 1 : 0);
    });
    return shape;
}

void FieldRows::add_rows(Row row, const FieldSpec& field, const FieldValue& value,
                         const std::string& group) {
    const auto add = [&](Facet facet, Setting setting) {
        row.facet = facet;
        if (setting.key.empty()) setting.key = field.key;
        if (setting.label.empty()) setting.label = field.label;
        if (setting.help.empty()) setting.help = field.help;
        setting.group = group;
        rows_.push_back(row);
        settings_.push_back(std::move(setting));
    };
    const auto add_point = [&](std::string_view label) {
        for (const Facet facet : {Facet::X, Facet::Y}) {
            const auto axis = facet == Facet::X ? &Vec2::x : &Vec2::y;
            const std::string letter = facet == Facet::X ? "x" : "y";
            add(facet, {.key = field.key + '_' + letter,
                        .label = translated(label).toStdString() + ' ' + letter,
                        .unit = field.unit,
                        .limits = field.limits,
                        .slider = field.slider != Range{}
                                      ? field.slider
                                      : rounded_out({stage_.low.*axis, stage_.high.*axis})});
        }
    };
    switch (field.kind) {
        case FieldKind::Point:
            if (given<Vec2>(value)) add_point(field.label);
            return;
        case FieldKind::Direction:
            add(Facet::Angle, {.unit = "°", .limits = {-360, 360}, .slider = {-180, 180}});
            return;
        case FieldKind::Number:
        case FieldKind::Whole:
            add(Facet::Number, {.unit = field.unit,
                                .limits = field.limits,
                                .slider = field.slider,
                                .kind = field.kind == FieldKind::Whole ? Kind::Whole : Kind::Real});
            return;
        case FieldKind::Switch:
            add(Facet::Number, {.limits = {0, 1}, .kind = Kind::Switch});
            return;
        case FieldKind::Agent:
        case FieldKind::Target:
            add(Facet::Target, choice_of_target(field));
            if (given<Vec2>(value)) add_point(field.label);
            return;
        case FieldKind::Path:
            add(Facet::PointCount,
                {.key = "points",
                 .label = "Points",
                 .limits = {2, 1000},
                 .slider = {2, 24},
                 .help = "More points split the longest legs. Drag any of them in the view.",
                 .kind = Kind::Whole});
            row.chooser = rows_.size();
            add(Facet::WhichPoint, {.key = "point",
                                    .label = "Edit point",
                                    .limits = {1, 1e6},
                                    .slider = {1, 24},
                                    .help = "Which of the path's points the next two rows move.",
                                    .kind = Kind::Whole});
            add_point("Point");
            return;
        case FieldKind::Name:
        case FieldKind::Parts: return;
    }
}

Setting FieldRows::choice_of_target(const FieldSpec& field) {
    Setting setting{.options = {{"nobody", "Nobody"}}, .kind = Kind::Choice};
    for (const auto& [id, name] : others_) setting.options.push_back({std::to_string(id), name});
    if (field.kind == FieldKind::Target)
        setting.options.insert(setting.options.end(),
                               {{"point", "A point"}, {std::string(pointer_word), "The pointer"}});
    setting.limits = {0, static_cast<double>(setting.options.size() - 1)};
    return setting;
}

Values FieldRows::values_of(const Fields& values) const {
    Values numbers;
    numbers.reserve(rows_.size());
    for (const Row& row : rows_)
        numbers.push_back(value_of(row, leaf_of(values[row.field], row.within)));
    return numbers;
}

double FieldRows::value_of(const Row& row, const FieldValue& value) const {
    const Polyline path = given<Polyline>(value).value_or(Polyline());
    const std::size_t point = std::min(rows_[row.chooser].point, path.size() - 1);
    const Vec2 vector = path.empty() ? given<Vec2>(value).value_or(Vec2{}) : path[point];
    switch (row.facet) {
        case Facet::X: return to_hundredths(vector.x);
        case Facet::Y: return to_hundredths(vector.y);
        case Facet::Angle: return to_hundredths(360 * turns_of(vector));
        case Facet::Number: return given<double>(value).value_or(0);
        case Facet::PointCount: return static_cast<double>(path.size());
        case Facet::WhichPoint: return static_cast<double>(point + 1);
        case Facet::Target: break;
    }
    if (given<Vec2>(value)) return static_cast<double>(others_.size() + APoint);
    if (given<AtPointer>(value)) return static_cast<double>(others_.size() + ThePointer);
    const auto other = std::ranges::find_if(
        others_, [&](const NamedAgent& agent) { return given<double>(value) == agent.id; });
    return other == others_.end() ? 0 : static_cast<double>(other - others_.begin() + 1);
}

void FieldRows::set(const Row& row, double number, FieldValue& value, Vec2 position) const {
    const auto whole = static_cast<std::size_t>(std::max(0.0, number));
    auto* const path = std::get_if<Polyline>(&value);
    const auto vector = [&]() -> Vec2& {
        if (path != nullptr) return (*path)[std::min(rows_[row.chooser].point, path->size() - 1)];
        return value.emplace<Vec2>(given<Vec2>(value).value_or(Vec2{}));
    };
    switch (row.facet) {
        case Facet::X: vector().x = number; return;
        case Facet::Y: vector().y = number; return;
        // Adding 0 turns -0 into 0.
        case Facet::Angle: value = direction_at(number / 360) + Vec2{}; return;
        case Facet::Number: value = number; return;
        case Facet::PointCount: resize_path(std::get<Polyline>(value), whole); return;
        case Facet::WhichPoint:
        case Facet::Target: break;
    }
    if (whole == 0) {
        value = {};
    } else if (whole <= others_.size()) {
        value = static_cast<double>(others_[whole - 1].id);
    } else if (whole == others_.size() + ThePointer) {
        value = AtPointer{};
    } else if (!given<Vec2>(value)) {
        value = point_to_head_for(position, stage_);
    }
}

std::optional<FieldRows::Edit> FieldRows::change(SettingId row, double value, const Fields& now) {
    Row& changed = rows_[row];
    if (changed.facet == Facet::WhichPoint) {
        changed.point = static_cast<std::size_t>(value) - 1;
        return std::nullopt;
    }
    Edit edit{changed.field, now[changed.field]};
    set(changed, value, leaf_of(edit.value, changed.within),
        given<Vec2>(now.front()).value_or(Vec2{}));
    return edit;
}

FieldRows::Edit FieldRows::without_part(SettingId row, const Fields& now) const {
    Edit edit{rows_[row].field, now[rows_[row].field]};
    auto& parts = std::get<Parts>(edit.value);
    if (const auto within = rows_[row].within)
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(within->first));
    return edit;
}

}  // namespace throng::ui
