#include "format/agent_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "format/toml_limits.hpp"
#include "text/numbers.hpp"

#include <array>
#include <map>

namespace throng {

namespace {

FieldValue read_id(const Field& field) {
    return static_cast<double>(field.whole_number(0, limits::agents));
}

/// A name stays text until every agent has been read.
FieldValue read_target(const Field& field, const FieldSpec& declared) {
    if (field.is_false()) return {};
    if (field.node().is_array()) return field.point(declared.limits.high);
    if (field.node().is_number()) return read_id(field);
    if (!field.node().is_string()) field.fail("must be [x, y], \"pointer\", an id or a name");
    if (parse_number(field.text())) return read_id(field);
    return canonical(field.text()) == pointer_word ? FieldValue(AtPointer{}) : field.text();
}

Polyline read_path(const Field& field, const FieldSpec& declared) {
    const std::vector<Field> items = field.items();
    if (items.size() < 2 || !items.front().node().is_array())
        field.fail("must be two points or more, as in [[0, 0], [100, 50]]");
    Polyline path;
    path.reserve(items.size());
    for (const Field& item : items) path.push_back(item.point(declared.limits.high));
    return path;
}

FieldValue unstated(const FieldSpec& declared) {
    return declared.initial && declared.kind != FieldKind::Parts ? *declared.initial : FieldValue();
}

FieldValue read_leaf(const Field& field, const FieldSpec& declared) {
    if (!declared.required && !declared.initial && field.is_false()) return {};
    switch (declared.kind) {
        case FieldKind::Number: return field.number(declared.limits);
        case FieldKind::Whole:
            return field.value_of({.limits = declared.limits, .kind = Kind::Whole});
        case FieldKind::Switch: return field.value_of({.limits = {0, 1}, .kind = Kind::Switch});
        case FieldKind::Agent: return read_id(field);
        case FieldKind::Target: return read_target(field, declared);
        case FieldKind::Path: return read_path(field, declared);
        case FieldKind::Name: return field.text();
        case FieldKind::Point:
        case FieldKind::Direction:
        case FieldKind::Parts: break;
    }
    return field.point(declared.limits.high);
}

template <class Read>
std::vector<FieldValue> read_each(const Section& section, std::span<const FieldSpec> fields,
                                  const Read& read) {
    std::vector<FieldValue> values;
    for (const FieldSpec& declared : fields) {
        const auto field =
            declared.required ? section.require(declared.key) : section.find(declared.key);
        values.push_back(field ? read(*field, declared) : unstated(declared));
    }
    return values;
}

Part read_part(const Field& table, const FieldSpec& declared) {
    const Names kinds = keys_of(declared.part_kinds);
    const auto named = table.node().is_table() ? table.peek("kind") : std::nullopt;
    if (!named)
        table.fail("each needs a kind, as in { kind = " + in_quotes(kinds.front()) + ", ... }");
    const std::size_t kind = named->one_of(kinds, canonical(declared.label));
    const std::vector<FieldSpec>& fields = declared.part_kinds[kind].fields;
    Names keys = keys_of(fields);
    keys.emplace_back("kind");
    return {kind, read_each(Section(table, keys), fields, read_leaf)};
}

}  // namespace

FieldValue read_field(const Field& field, const FieldSpec& declared) {
    if (declared.kind != FieldKind::Parts) return read_leaf(field, declared);
    if (field.is_false()) return {};
    if (!field.node().is_array() && !field.node().is_table()) read_part(field, declared);
    const std::vector<Field> tables = field.tables();
    if (tables.size() > limits::parts)
        field.fail("the limit is " + grouped(limits::parts), Cause::OverLimit);
    Parts parts;
    parts.reserve(tables.size());
    for (const Field& table : tables) parts.push_back(read_part(table, declared));
    return parts;
}

ListedAgent read_agent(const Section& section, const Model& model) {
    return read_each(section, model.agent_fields, read_field);
}

std::shared_ptr<const Network> read_network(const Field& table) {
    static constexpr std::array<std::string_view, 2> keys{"labels", "edges"};
    const Section section(table, keys);
    auto network = std::make_shared<Network>();
    if (const auto labels = section.find("labels")) {
        for (const Field& label : labels->items()) network->labels.push_back(label.text());
    }
    const Field list = section.require("edges");
    const std::vector<Field> rows = list.items();
    if (rows.size() > limits::edges)
        throw InputError(Cause::OverLimit, too_many_edges(), list.place());

    std::map<std::pair<std::size_t, std::size_t>, double> weights;
    for (const Field& row : rows) {
        const std::vector<Field> cells = row.items();
        if (cells.size() != 2 && cells.size() != 3)
            row.fail("each edge must be [from, to] or [from, to, weight]");
        const Edge edge{static_cast<std::size_t>(cells[0].whole_number(0, limits::agents - 1)),
                        static_cast<std::size_t>(cells[1].whole_number(0, limits::agents - 1)),
                        cells.size() == 3 ? cells[2].number({-limits::weight, limits::weight}) : 1};
        if (weights.try_emplace({edge.from, edge.to}, edge.weight).first->second != edge.weight) {
            row.fail("this edge was already given, with another weight");
        }
        network->edges.push_back(edge);
    }
    return network;
}

}  // namespace throng
