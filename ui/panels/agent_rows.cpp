#include "panels/agent_rows.hpp"

#include "charts/axes.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace throng::ui {
namespace {

constexpr std::size_t most_listed = 500;

/// A running agent's figures would otherwise be a blur of digits.
double to_hundredths(double value) {
    return std::round(100 * value) / 100 + 0.0;
}

}  // namespace

std::vector<AgentId> listable_agents(const Snapshot& snapshot, std::optional<AgentId> also) {
    std::vector<AgentId> ids;
    for (const Handle& handle : snapshot.handles) {
        if (ids.size() < most_listed || handle.id == also) ids.push_back(handle.id);
    }
    return ids;
}

std::string agent_name(const Model& model, AgentId id) {
    std::string name = std::string(model.agent_noun) + ' ' + std::to_string(id);
    name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
}

AgentRows::AgentRows(const Model& model, const Snapshot& snapshot, AgentId agent)
    : model_(model), agent_(agent) {
    const Rect stage = snapshot.frame.stage;
    for (std::size_t index = 0; index < model.agent_fields.size(); ++index) {
        const AgentField& field = model.agent_fields[index];
        switch (field.kind) {
            case FieldKind::Point:
                add({index, Part::X}, {.unit = field.unit,
                                       .limits = field.limits,
                                       .slider = rounded_out({stage.low.x, stage.high.x})});
                add({index, Part::Y}, {.unit = field.unit,
                                       .limits = field.limits,
                                       .slider = rounded_out({stage.low.y, stage.high.y})});
                break;
            case FieldKind::Direction:
                add({index, Part::Angle},
                    {.unit = "°", .limits = {-360, 360}, .slider = {-180, 180}});
                break;
            case FieldKind::Number:
                add({index, Part::Number},
                    {.unit = field.unit, .limits = field.limits, .slider = field.slider});
                break;
            case FieldKind::Agent:
                add({index, Part::Other}, choice_of_others(snapshot, index));
                break;
        }
    }
    // Reset goes back to how the agent was when it was selected.
    const Values first = values_of(snapshot.selected_fields);
    for (SettingId row = 0; row < settings_.size(); ++row) settings_[row].initial = first[row];
}

void AgentRows::add(Row row, Setting setting) {
    const AgentField& field = model_.agent_fields[row.field];
    const std::string axis = row.part == Part::X ? "x" : "y";
    const bool is_axis = row.part == Part::X || row.part == Part::Y;
    setting.key = is_axis ? keep(axis) : field.key;
    setting.label = is_axis ? keep(std::string(field.label) + ' ' + axis) : field.label;
    setting.help = field.help;
    rows_.push_back(row);
    settings_.push_back(std::move(setting));
}

Setting AgentRows::choice_of_others(const Snapshot& snapshot, std::size_t field) {
    const auto current = given<double>(snapshot.selected_fields[field]);
    others_ = listable_agents(
        snapshot, current ? std::optional(static_cast<AgentId>(*current)) : std::nullopt);
    std::erase(others_, agent_);
    Setting setting{.limits = {0, static_cast<double>(others_.size())},
                    .options = {{"nobody", "Nobody"}},
                    .kind = Kind::Choice};
    for (const AgentId other : others_)
        setting.options.push_back({keep(std::to_string(other)), keep(agent_name(model_, other))});
    return setting;
}

Values AgentRows::values_of(const ListedAgent& agent) const {
    Values values;
    for (const auto [field, part] : rows_) {
        const Vec2 vector = given<Vec2>(agent[field]).value_or(Vec2{});
        const auto number = given<double>(agent[field]);
        const auto other = std::ranges::find_if(others_, [&](AgentId id) { return number == id; });
        switch (part) {
            case Part::X: values.push_back(to_hundredths(vector.x)); break;
            case Part::Y: values.push_back(to_hundredths(vector.y)); break;
            case Part::Angle: values.push_back(to_hundredths(360 * turns_of(vector))); break;
            case Part::Number: values.push_back(number.value_or(0)); break;
            case Part::Other:
                values.push_back(
                    other == others_.end() ? 0 : static_cast<double>(other - others_.begin() + 1));
                break;
        }
    }
    return values;
}

ChangeAgent AgentRows::change(SettingId row, double value, const ListedAgent& now) const {
    const auto [field, part] = rows_[row];
    const Vec2 vector = given<Vec2>(now[field]).value_or(Vec2{});
    ChangeAgent change{agent_, field};
    switch (part) {
        case Part::X: change.value = Vec2{value, vector.y}; break;
        case Part::Y: change.value = Vec2{vector.x, value}; break;
        case Part::Angle:
            change.value = direction_at(value / 360) + Vec2{};
            break;  // Adding 0 turns -0 into 0.
        case Part::Number: change.value = value; break;
        case Part::Other:
            if (value > 0)
                change.value = static_cast<double>(others_[static_cast<std::size_t>(value) - 1]);
            break;
    }
    return change;
}

}  // namespace throng::ui
