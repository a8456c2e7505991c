#include "api/agent_table.hpp"

#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "experiment/change_check.hpp"
#include "math/angle.hpp"
#include "math/trig.hpp"
#include "model/quantities.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng::api {
namespace {

constexpr std::array short_names{std::pair("x", "position_x"), std::pair("y", "position_y"),
                                 std::pair("vx", "velocity_x"), std::pair("vy", "velocity_y")};

/// Hands out a table's columns, and remembers which were asked for.
class AgentColumns {
public:
    AgentColumns(const Table& table, const Model& model) : table_(table), model_(model) {
        for (const Table::Column& column : table.columns) {
            if (std::visit([](const auto& cells) { return cells.size(); }, column.cells) !=
                table.rows())
                throw InputError(Cause::Conflict,
                                 "the agents' columns " + in_quotes(table.columns.front().key) +
                                     " and " + in_quotes(column.key) + " differ in length");
        }
    }

    const Table::Column* find(const std::string& key) {
        wanted_.push_back(key);
        const auto found = std::ranges::find_if(
            table_.columns, [&](const Table::Column& column) { return is_called(column, key); });
        return found != table_.columns.end() ? &*found : nullptr;
    }

    /// Both or neither.
    std::optional<std::array<const Table::Column*, 2>> find_pair(const std::string& prefix) {
        const std::array pair{find(prefix + 'x'), find(prefix + 'y')};
        if ((pair[0] == nullptr) != (pair[1] == nullptr))
            throw InputError(Cause::Missing,
                             "the agents need both " + prefix + "x and " + prefix + 'y');
        return pair[0] != nullptr ? std::optional(pair) : std::nullopt;
    }

    void account_for_the_rest(Warnings& warnings) const {
        const Names wanted(wanted_.begin(), wanted_.end());
        const std::vector<Column> measured = quantities_of(model_);
        std::string others;
        for (const Table::Column& column : table_.columns) {
            const auto is_it = [&](std::string_view key) { return is_called(column, key); };
            if (std::ranges::any_of(wanted, is_it) || is_it("id")) continue;
            for (const auto& [brief, full] : short_names) {
                if (is_it(brief) && has(full))
                    throw InputError(Cause::Conflict, "the agents have both " + column.key +
                                                          " and " + full +
                                                          "; give one or the other");
            }
            if (!find_name(column.key, keys_of(measured)) && column.key != "x" && column.key != "y")
                throw InputError(Cause::Unknown, "the agents have no " + in_quotes(column.key) +
                                                     suggestion(column.key, wanted));
            append_item(others, column.key);
        }
        if (!others.empty())
            warnings.push_back("the model works these out for itself, so they are passed over: " +
                               others);
    }

private:
    /// In typed rules, K and k are two names.
    bool is_called(const Table::Column& column, std::string_view key) const {
        return model_.source ? column.key == key : canonical(column.key) == canonical(key);
    }

    bool has(std::string_view key) const {
        return std::ranges::any_of(
            table_.columns, [&](const Table::Column& column) { return is_called(column, key); });
    }

    const Table& table_;
    const Model& model_;
    std::vector<std::string> wanted_;
};

FieldValue cell_of(const Table::Column& column, std::size_t row) {
    return std::visit(
        Overloaded{[&](const std::vector<std::string>& words) { return FieldValue(words[row]); },
                   [&](const auto& numbers) {
                       const auto number = static_cast<double>(numbers[row]);
                       return std::isnan(number) ? FieldValue() : FieldValue(number);
                   }},
        column.cells);
}

FieldValue vector_of(std::array<const Table::Column*, 2> pair, std::size_t row) {
    const std::array cells{cell_of(*pair[0], row), cell_of(*pair[1], row)};
    if (cells[0] == FieldValue() && cells[1] == FieldValue()) return {};
    // Half a vector is then refused, as one that is not finite.
    const auto part = [&](int axis) {
        return given<double>(cells.at(axis)).value_or(std::nan(""));
    };
    return Vec2{part(0), part(1)};
}

/// A heading may be given as an angle or as a vector.
FieldValue in_form_of(const FieldSpec& field, FieldValue value) {
    if (const auto angle = given<double>(value); angle && field.kind == FieldKind::Direction)
        return direction_at(*angle / full_turn);
    if (const auto way = given<Vec2>(value); way && field.kind == FieldKind::Number)
        return full_turn * positive_turns_of(*way);
    return value;
}

void fill_field(const FieldSpec& field, AgentColumns& columns, ListedAgents& agents) {
    const bool is_vector = field.kind == FieldKind::Point || field.kind == FieldKind::Direction;
    auto pair = is_vector || field.kind == FieldKind::Target ? columns.find_pair(field.key + '_')
                                                             : std::nullopt;
    if (is_vector && !pair && field.key == "position") pair = columns.find_pair("");
    if (is_vector && !pair && field.key == "velocity") pair = columns.find_pair("v");
    // The columns x and y are the position's.
    const std::string key = field.key == "x" || field.key == "y" ? "state_" + field.key : field.key;
    const auto* const single = pair || field.kind == FieldKind::Point ? nullptr : columns.find(key);
    if (!pair && single == nullptr && key == "heading") pair = columns.find_pair("v");
    for (std::size_t row = 0; row < agents.size(); ++row) {
        FieldValue value;
        if (pair) value = vector_of(*pair, row);
        if (single != nullptr) value = cell_of(*single, row);
        value = in_form_of(field, std::move(value));
        if (value == FieldValue() && field.required && field.kind != FieldKind::Target)
            throw InputError(Cause::Missing,
                             "agent " + std::to_string(row) + " needs a " + field.key);
        agents[row].push_back(std::move(value));
    }
}

void check_ids(const Table::Column& ids, std::size_t count, Warnings& warnings) {
    double last = -1;
    for (std::size_t row = 0; row < count; ++row) {
        const double id = given<double>(cell_of(ids, row)).value_or(-1);
        if (id <= last)
            throw InputError(
                Cause::BadValue,
                "the agents' ids must rise from row to row; sort them, or leave that column out");
        last = id;
    }
    if (last + 1 != static_cast<double>(count))
        warnings.emplace_back("the agents' ids are now their rows, from 0");
}

}  // namespace

ListedAgents agents_in(const Table& table, const Model& model, Warnings& warnings) {
    if (model.agent_fields.empty())
        throw InputError(Cause::Conflict, "this model's agents cannot be listed");
    if (table.rows() == 0 || table.rows() > limits::listed_agents)
        throw InputError(Cause::OverLimit, "a start can list from 1 to " +
                                               grouped(limits::listed_agents) + " agents");
    AgentColumns columns(table, model);
    ListedAgents agents(table.rows());
    for (const FieldSpec& field : model.agent_fields) fill_field(field, columns, agents);
    columns.account_for_the_rest(warnings);
    if (const auto* const ids = columns.find("id")) check_ids(*ids, agents.size(), warnings);
    for (AgentId id = 0; id < agents.size(); ++id) {
        try {
            check_fields(model.agent_fields, agents[id]);
        } catch (const InputError& error) {
            throw error.of_agent(id, model.agent_noun);
        }
    }
    return agents;
}

}  // namespace throng::api
