#include "model/quantities.hpp"

#include "math/trig.hpp"
#include "model/common_settings.hpp"
#include "text/spelling.hpp"

namespace throng {

std::vector<Column> quantities_of(const Model& model) {
    std::vector<Column> all = model.columns;
    const Names keys = keys_of(model.columns);
    const auto add = [&](Column column) {
        if (!find_name(column.key, keys)) all.push_back(std::move(column));
    };
    if (const auto vx = find_name("vx", keys); vx && find_name("vy", keys)) {
        add({"speed", "Speed", model.columns[*vx].unit});
        add(heading_column());
    }
    if (!model.length_unit.empty()) {
        add({"x", "Position x", model.length_unit});
        add({"y", "Position y", model.length_unit});
    }
    return all;
}

std::function<Reading(const AgentRow&)> reader_of(const Model& model, QuantityId quantity) {
    if (quantity < model.columns.size())
        return [quantity](const AgentRow& row) { return row.columns[quantity]; };
    const std::string key = quantities_of(model).at(quantity).key;
    if (key == "x" || key == "y")
        return [axis = key == "x" ? &Vec2::x : &Vec2::y](const AgentRow& row) {
            return Reading(row.position.*axis);
        };
    const Names keys = keys_of(model.columns);
    return [vx = find_name("vx", keys).value_or(0), vy = find_name("vy", keys).value_or(0),
            is_speed = key == "speed"](const AgentRow& row) {
        if (!row.columns[vx]) return Reading();
        const Vec2 velocity{row.columns[vx].value_or(0), row.columns[vy].value_or(0)};
        if (is_speed) return Reading(length(velocity));
        return velocity != Vec2() ? Reading(full_turn * positive_turns_of(velocity)) : std::nullopt;
    };
}

}  // namespace throng
